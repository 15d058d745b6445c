import { Terminal } from '@xterm/xterm';
import { WebglAddon } from '@xterm/addon-webgl';
import '@xterm/xterm/css/xterm.css';

const term = new Terminal({ cursorBlink: true, cols: 100, rows: 30, fontFamily: 'Liberation Mono, Menlo, monospace', fontSize: 16 });
term.open(document.getElementById('app'));
term.loadAddon(new WebglAddon());

// A shell with three commands.
const commands = {
  echo: words => [words.join(' ')],
  sum: words => [`total is ${words.reduce((sum, n) => sum + Number(n), 0)}`],
  build: () => ['warning: config is deprecated', ...Array.from({ length: 60 }, (_, i) => `compiled module ${i + 1}`), 'build finished'],
};
const ran = [];
let line = '';
term.onData(data => {
  if (data === '\r') {
    const [name, ...words] = line.split(' ');
    ran.push(line);
    term.write(['', ...commands[name]?.(words) ?? [`${name}: not found`], '$ '].join('\r\n'));
    line = '';
  } else if (data === '\x0c') {
    term.clear();
  } else {
    term.write(data);
    line += data;
  }
});
term.write('$ ');

window.state = () => {
  const { active } = term.buffer;
  return { ran, screen: Array.from({ length: term.rows }, (_, i) => active.getLine(active.viewportY + i).translateToString(true)) };
};
