// Runs selectors, and writes the most durable ones for an element.
//
// A selector is CSS, XPath, or the part of Playwright's syntax that says what a
// person sees: role=button[name="Save"], label="Email", text="Save",
// tr:has-text("Ann") and tr:has(:text-is("Ann")). ">>" searches inside a match.

const QUOTED = String.raw`("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')`;
const unquote = (quoted) => quoted.slice(1, -1).replace(/\\(.)/g, '$1');
const quote = (text) => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** Runs a selector. It throws if the selector is invalid. */
function elementsMatching(selector, within = null) {
  let found = [within];
  for (const step of selector.replace(new RegExp(`${QUOTED}|>>`, 'g'), (all, quoted) => quoted ?? '\0').split('\0')) {
    if (!found.length) stepFrom(step.trim(), document.createElement('div')); // it may be invalid
    found = unique(found.flatMap((top) => stepFrom(step.trim(), top)));
  }
  return found;
}

function stepFrom(step, within) {
  const top = within ?? document;
  const is = (pattern) => new RegExp(`^${pattern}$`, 's').exec(step);
  const bearers = (text, test) => shortlist(fold(text)).filter((el) => (!within || contains(within, el)) && test(el));
  const innermost = (els) => els.filter((el) => !els.some((other) => other !== el && contains(el, other)));
  let m;
  if ((m = is(`role=(\\w+)(?:\\[name=${QUOTED}( ?i)?\\])?`))) {
    const named = (el) => !m[2] || (m[3] ? fold(nameOf(el)) === fold(unquote(m[2])) : nameOf(el) === unquote(m[2]));
    return treeOf(top).elements.filter((el) => roleOf(el) === m[1] && named(el));
  }
  if ((m = is(`handle=${QUOTED}`))) return unique([elementOf(unquote(m[1]))]);
  if ((m = is(`holding=${QUOTED}`))) {
    const text = unquote(m[1]);
    const isFormatted = (value) => keyOf(text).length > 0 && keyOf(value) === keyOf(text);
    return [...selectAll('input, textarea', top).filter((el) => el.value.includes(text) || isFormatted(el.value)),
      ...selectAll('[aria-label], [title], [alt]', top).filter((el) => NAMING.some((name) => attr(el, name).includes(text))),
      ...treeOf(top).texts.filter((node) => node.data.includes(text)).map(parentOf)];
  }
  if ((m = is(`label=${QUOTED}`))) return bearers(unquote(m[1]), (el) => labelsOf(el).some((label) => textOf(label) === unquote(m[1])));
  if ((m = is(`text=${QUOTED}`))) return innermost(bearers(unquote(m[1]), (el) => textOf(el) === unquote(m[1])));
  if ((m = is(`(.+):has-text\\(${QUOTED}\\)`))) return stepFrom(m[1], within).filter((el) => textOf(el).toLowerCase().includes(unquote(m[2]).toLowerCase()));
  if ((m = is(`(.+):has\\(:text-is\\(${QUOTED}\\)\\)`))) return stepFrom(m[1], within).filter((el) => treeOf(el).texts.some((node) => tidy(node.data) === unquote(m[2])));
  if (!/^(\.{0,2}\/|\(|xpath=)/.test(step)) return selectAll(step.replace(/^css=/, ''), top);
  const result = document.evaluate(step.replace(/^xpath=/, ''), top, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({length: result.snapshotLength}, (_, i) => result.snapshotItem(i));
  return unique(nodes.map((node) => (isElement(node) ? node : (node.ownerElement ?? node.parentElement)))).filter((el) => !within || contains(within, el));
}

/** Returns the browser's complaint about the first invalid selector, or "". */
function complaintAbout(selectors) {
  for (const selector of selectors) {
    try {
      elementsMatching(selector, document.createElement('div'));
    } catch (error) {
      return error.message.replace(/^Failed to execute .*?': /, '');
    }
  }
  return '';
}

function select({selector, need, within: withinID}) {
  const within = withinID ? elementOf(withinID) : null;
  if (withinID && !within) return {};
  const invalid = complaintAbout([selector]);
  if (invalid) return {invalid};
  const scene = new Scene(need);
  scene.addAll(elementsMatching(selector, within).map((el) => ({el, fit: 0})), {label: '', kind: ''});
  return {nodes: scene.nodes, gaps: scene.gaps, surfaces: showsSurfaces()};
}

const TEST_IDS = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];

/** Lists what may single out el or its host, the most durable first. Texts that are secret are not used. */
function ownSelectors(el) {
  const byAttributes = (names) => [el, ...hostsOf(el)].flatMap((bearer) => names.filter((name) => attr(bearer, name) && !isGenerated(attr(bearer, name)))
    .map((name) => (name === 'id' ? `#${CSS.escape(attr(bearer, name))}` : `[${name}=${quote(attr(bearer, name))}]`) + (bearer === el ? '' : ` >> ${el.localName}`)));
  const byText = (text, write) => (text && text.length <= 60 && !isSecret(text) ? [write(quote(text))] : []);
  return [
    ...byAttributes(TEST_IDS),
    ...byText(roleOf(el) && nameOf(el), (name) => `role=${roleOf(el)}[name=${name}]`),
    ...labelsOf(el).flatMap((label) => byText(textOf(label), (text) => `label=${text}`)),
    ...byText(textOf(el), (text) => `text=${text}`),
    ...byAttributes(['id', 'name']),
    ...classesOf(el).map((name) => `${el.localName}.${CSS.escape(name)}`),
    roleOf(el) ? `role=${roleOf(el)}` : el.localName,
  ];
}

/** Lists selectors for the rows, cards and forms around el, the nearest first. */
function holderSelectors(el) {
  const found = [];
  for (let e = parentOf(el); e && !isPage(e) && found.length < 12; e = parentOf(e)) {
    if (!isUnit(e) && !isContainer(e) && !ownHeadingOf(e) && !attr(e, 'id') && !TEST_IDS.some((name) => attr(e, name))) continue;
    const kind = e.localName + (isRow(e) || !classesOf(e).length ? '' : `.${CSS.escape(classesOf(e)[0])}`);
    const texts = treeOf(e).texts.filter((node) => node.data.trim() && !closest(parentOf(node), (c) => roleOf(c) === 'button' || c.control));
    const named = unique(texts.slice(0, 4).map((node) => tidy(node.data))).filter((text) => text.length <= 60 && !isSecret(text));
    const own = ownSelectors(e);
    found.push(...own.filter((s) => s.startsWith('[data-')), ...named.map((text) => `${kind}:has(:text-is(${quote(text)}))`), ...own.filter((s) => s.startsWith('#')));
  }
  return found;
}

/** Returns the chain of positions from the top of el's tree, which any edit may break. */
function positionOf(el) {
  const parent = el.parentNode;
  const step = `${el.localName}:nth-of-type(${[...parent.children].filter((e) => e.localName === el.localName).indexOf(el) + 1})`;
  if (parent.host) return `${positionOf(parent.host)} >> ${step}`;
  return isElement(parent) && !isPage(el) ? `${positionOf(parent)} > ${step}` : el.localName;
}

/** Lists a few selectors that match only the element in this frame, the most durable first. */
function selectorsFor({id, scoped}) {
  const el = elementOf(id);
  if (!el) return [];
  const own = ownSelectors(el);
  const inHolders = holderSelectors(el).flatMap((holder) => own.slice(0, 2).concat(own.at(-1)).map((s) => `${holder} >> ${s}`));
  const [strong, weak] = [own.filter((s) => !/^(\w[\w-]*(\.|$)|role=\w+$)/.test(s)), own.slice(0, -1)];
  const isSole = (selector) => {
    const matches = elementsMatching(selector).filter((e) => e === el || faceOf(e) || revealerOf(e));
    return matches.length === 1 && matches[0] === el;
  };
  // A row's button may be the only one today, so its row is named all the same.
  const all = unique(scoped ? [...inHolders, ...strong] : [...strong, ...inHolders]).concat(weak, positionOf(el));
  return [...all.values().filter(isSole).take(3)];
}
