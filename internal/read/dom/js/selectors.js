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

/** Attributes by which scripts find a control, and so say what it does. */
const HOOK = /^data-([\w-]+-)?(action|widget|toggle|target|command|name)$/;

/** Class names that say how a thing is laid out or coloured, which the next design will change. */
const UTILITY = /\d|[:/[]|^(d|[mp][tblrsexy]?|bg|text|float|pull|flex|col|align|justify|border|rounded|shadow|order|position)(-|$)|-(xs|sm|md|lg|xl)$|^(row|clearfix|container(-fluid)?|fa[a-z]?|bi)$/;

const isLasting = (value) => value !== '' && !isGenerated(value) && !isSecret(value);

/** Lists the selectors for el or its host by each of some attributes. */
function byAttributes(el, names) {
  const write = (bearer, name) => (name === 'id' ? `#${CSS.escape(bearer.id)}` : `${name === 'href' ? bearer.localName : ''}[${name}=${quote(attr(bearer, name))}]`);
  const holds = (bearer, name) => isLasting(attr(bearer, name)) && !{id: /[\d=+/]/, href: /^(#!?$|javascript:)|\?|\/\/[^/]*:\d/}[name]?.test(attr(bearer, name));
  return [el, ...hostsOf(el)].flatMap((bearer) => names.filter((name) => holds(bearer, name)).map((name) => write(bearer, name) + (bearer === el ? '' : ` >> ${el.localName}`)));
}

/** The most characters of a text that a selector quotes. */
const LONGEST_QUOTE = 60;

const byText = (text, write) => (text && text.length <= LONGEST_QUOTE && !isSecret(text) ? [write(quote(text))] : []);
const byClasses = (el, tag = el.localName) => classesOf(el).filter((name) => !UTILITY.test(name) && isLasting(name)).map((name) => `${tag}.${CSS.escape(name)}`);

/** Reports whether a text has a number that the description lacks, which may be a count, a price or a time. */
const hasLooseNumber = (text, description) => (text.match(/\d+/g) ?? []).some((number) => !description.includes(number));

/** Lists the selectors that say which thing el is, the most durable first. None rests on a badge or on a secret. */
function ownSelectors(el, description) {
  const label = labelOf(el);
  const isPlain = label === nameOf(el) || (label === nameOf(el).replace(ASIDE, '') && !/\d/.test(nameOf(el)));
  const icons = isBare(el) ? treeOf(el).elements.filter((e) => isShown(e) && !isBadge(e)).flatMap((e) => byClasses(e, '')) : [];
  const byLabel = [
    ...byText(isPlain && roleOf(el) && nameOf(el), (name) => `role=${roleOf(el)}[name=${name}]`),
    ...labelsOf(el).flatMap((tied) => byText(textOf(tied), (text) => `label=${text}`)),
    ...byText(isPlain && textOf(el), (text) => `text=${text}`),
  ];
  const byMarkup = [
    ...byAttributes(el, ['id', 'name', 'href']),
    ...byText(wordsOn(el), (text) => `${el.localName}:has(:text-is(${text}))`),
    ...byAttributes(el, el.getAttributeNames().filter((name) => HOOK.test(name) && !/^(dropdown|modal|tooltip|tab)$/.test(attr(el, name)))),
    ...icons.filter((name) => name.includes('-')).map((name) => `${el.localName}:has(${name})`),
  ];
  const isValue = description && !isControl(el) && !description.toLowerCase().includes(label.toLowerCase());
  if (isValue) return byAttributes(el, [...TEST_IDS, 'id', 'name']);
  const ordered = description && hasLooseNumber(label, description) ? [...byMarkup, ...byLabel] : [...byLabel, ...byMarkup];
  return [...byAttributes(el, TEST_IDS), ...ordered];
}

/** Matches a cell that numbers its row, or tells a time. */
const FLEETING = /^\d{1,2}$|\d:\d\d|\bago$/;

/** How many of a row's first texts may name it. Later ones hold its state. */
const ROW_NAMES = 4;

/** Lists the texts that may name a row: its first few, which are in no button, badge or inner row. What the description says leads. */
function namesOfRow(row, el, description) {
  const isApart = (e) => e === row || isRow(e) || roleOf(e) === 'button' || e.control || e === el || (isBadge(e) && !isCell(e));
  const texts = treeOf(row).texts.filter((node) => isWorded(node.data) && closest(parentOf(node), isApart) === row);
  const doubt = (name) => (description.toLowerCase().includes(name.toLowerCase()) ? 0 : 1 + FLEETING.test(name));
  const names = unique(texts.slice(0, ROW_NAMES).map((node) => tidy(node.data)));
  return description ? names.toSorted((a, b) => doubt(a) - doubt(b)) : names;
}

/** Lists selectors for what el belongs to: its row, its card by its title, and what has a test id or an id. */
function holderSelectors(el, description) {
  const [row, home] = [rowAround(el), homeOf(el)];
  return ancestorsOf(el).flatMap((e) => {
    const kinds = e === row ? [e.localName] : [...byClasses(e).slice(0, 1), e.localName];
    const names = e === row ? namesOfRow(e, el, description) : e === home.holder ? [home.title] : [];
    const named = names.flatMap((name) => kinds.flatMap((kind) => byText(name, (text) => `${kind}:has(:text-is(${text}))`)));
    return [...byAttributes(e, TEST_IDS), ...named, ...byAttributes(e, ['id'])];
  });
}

/** Lists selectors for the parts of the layout around el, the landmarks first and then the nearest. */
function layoutSelectors(el) {
  const around = ancestorsOf(el);
  const landmarks = around.filter((e) => e.matches('aside, header, footer, nav, main, form, dialog')).map((e) => e.localName);
  return unique([...landmarks, ...around.flatMap((e) => byClasses(e, '').slice(0, 1))]);
}

/** Returns the chain of positions from the top of el's tree, which any edit may break. */
function positionOf(el) {
  const parent = el.parentNode;
  const step = `${el.localName}:nth-of-type(${[...parent.children].filter((e) => e.localName === el.localName).indexOf(el) + 1})`;
  if (parent.host) return `${positionOf(parent.host)} >> ${step}`;
  return isElement(parent) && !isPage(el) ? `${positionOf(parent)} > ${step}` : el.localName;
}

/** Lists the selectors that may match only el, the most durable first. */
function rankedSelectors(el, scoped, description) {
  const inside = (outer, inner) => outer.flatMap((holder) => inner.map((s) => `${holder} >> ${s}`));
  const [own, classes] = [ownSelectors(el, description), byClasses(el)];
  const kinds = [...classes, roleOf(el) ? `role=${roleOf(el)}` : el.localName];
  const [holders, layout] = [holderSelectors(el, description), layoutSelectors(el)];
  const placed = inside(holders, own.length ? own : kinds);
  const byName = needsHolder(el, scoped) ? [...placed, ...own] : [...own, ...placed];
  const byKind = [...inside(holders, kinds), ...classes, ...inside(layout, kinds)];
  return unique([...byName, ...inside(layout, own), ...byKind, positionOf(el)]);
}

/** A row's button may be the only one today, and so may a page's number, so what holds it is named all the same. */
const needsHolder = (el, scoped) => (scoped && rowAround(el)) || (labelOf(el) && !hasLetter(labelOf(el)));

/** Reports whether a selector matches el, and nothing else that could be used. */
function singlesOut(selector, el) {
  const matches = elementsMatching(selector).filter((e) => e === el || faceOf(e) || revealerOf(e));
  return matches.length === 1 && matches[0] === el;
}

/** How many selectors Go is offered. One that is alone in this frame may not be in all. */
const MOST_SELECTORS = 3;

/** Lists a few selectors that match only the element in this frame, the most durable first. */
function selectorsFor({id, scoped, description}) {
  const el = elementOf(id);
  if (!el) return [];
  return rankedSelectors(el, scoped, description).values().filter((selector) => singlesOut(selector, el)).take(MOST_SELECTORS).toArray();
}
