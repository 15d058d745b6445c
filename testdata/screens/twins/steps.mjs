// What the sets' apps.mjs files share: shell commands, and steps that get the page.
export const unpack = spec => `npm pack --silent ${spec} | xargs tar xzf`;
export const pip = specs => `python3 -m venv venv && venv/bin/pip install -q ${specs}`;
export const serve = 'exec python3 -m http.server $PORT --bind 127.0.0.1 --directory package';
export const write = (file, text) => `cat > ${file} <<'END'\n${text}\nEND\n`;
export const wait = selector => page => page.locator(selector).filter({ visible: true }).first().waitFor();
export const top = selector => page => page.locator(selector).first().evaluate(e => e.scrollIntoView());
