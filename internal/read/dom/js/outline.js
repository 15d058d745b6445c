// Lists a frame's controls, with the traits by which one is known again.

/** Reports whether an id or a key looks as if it changes from load to load. */
const isGenerated = (value) => /\d{3}-|[0-9a-f]{8}|^[:«_]r[_\w]+[:»_]$|\d{6}/i.test(value);

const STATE = /(^|[-_])(active|focus(ed)?|focus-visible|hover(ed)?|selected|checked|open|show|empty|filled|dirty|touched|valid|invalid)$/;
const classesOf = (el) => [...el.classList].filter((name) => !STATE.test(name));

/** Lists the custom elements of which el is the only control. Authors mark those, not el. */
function hostsOf(el) {
  const hosts = [];
  for (let root = el.getRootNode(); root.host; root = root.host.getRootNode()) {
    if (treeOf(root).elements.some((e) => e !== el && isWidget(e) && faceOf(e))) break;
    hosts.push(root.host);
  }
  return hosts;
}

/** Returns the control that el stands for: a label's input, a wrapper's button, an icon's link. */
function controlOf(el) {
  if (isWidget(el) || el.control) return el.control ?? el;
  const inner = isContainer(el) || isCell(el) ? [] : treeOf(el).elements.filter(isWidget);
  if (inner.length === 1 && ['', textOf(inner[0]), nameOf(inner[0])].includes(textOf(el))) return inner[0];
  return closest(el, isWidget) ?? el;
}

/** How many of its first characters give a secret away, in a text that is cut short too. */
const SECRET_START = 20;

/** Returns a test for text that shows any of what the mask selectors match. */
const secretsOf = memo((selectors) => {
  if (complaintAbout(selectors)) return () => true;
  const masked = selectors.flatMap((selector) => elementsMatching(selector));
  const texts = unique(masked.flatMap((el) => [isField(el) ? '' : nameOf(el), ...treeOf(el).texts.map((node) => tidy(node.data))]).map((text) => text.slice(0, SECRET_START)));
  return (text) => texts.some((secret) => text.includes(secret));
});

const isSecret = (text) => secretsOf(masks)(text);

/** Returns text, or "" if it shows anything that is masked. */
const unlessMasked = (text) => (isSecret(text) ? '' : text);

const UNTOLD = /^(id|class|style|part|tabindex|checked|selected|disabled|data-(state|headlessui-state)|aria-(labelledby|describedby|expanded|selected|checked|pressed|disabled|invalid|activedescendant|value.*))$/;

function attributesOf(el) {
  const attributes = {};
  for (const bearer of [...hostsOf(el).reverse(), el]) {
    for (const {name, value} of bearer.attributes) {
      // Frameworks copy what was typed into the value attribute, and a query may hold a token.
      if (!value || UNTOLD.test(name) || (name === 'value' && checkedOf(el) === null && isField(el)) || isGenerated(value) || isSecret(value)) continue;
      attributes[name] = clipText(name === 'href' ? value.replace(/\?.*/, '') : value, CLIP.phrase);
    }
  }
  return attributes;
}

const isRowsOwn = (el) => isSeen(el) && roleOf(el) !== 'button' && !el.control;

/** The text of a row without its buttons and labels. The keys of stored goals and recordings rest on it. */
const rowTextOf = memo((row) => gather(row, isRowsOwn));

/** Returns the text of a row that shows a secret, without the pieces that do. */
const publicTextOf = (row) => tidy(treeOf(row).texts.map((node) => unlessMasked(tidy(node.data))).join(' '));

const ownHeadingOf = memo((el) => (isPage(el) ? null : el.querySelector(`:scope > :is(${HEADINGS})`)));
const titleOver = memo((el) => (!el ? '' : ownHeadingOf(el) ? textOf(ownHeadingOf(el)) : titleOver(parentOf(el))));
const idOf = (el) => (isGenerated(attr(el, 'id')) ? '' : attr(el, 'id'));
const pathOf = memo((el) => (el ? [...pathOf(parentOf(el)), el.localName + (idOf(el) && `#${idOf(el)}`)] : []));

/** How many of its last characters say what an address or an outline shows. */
const HINT_END = 24;

/** Returns what there is to say which picture a control without a name shows. */
function iconOf(el) {
  const hints = (e) => [...classesOf(e), ...['data-icon', 'data-testid', 'href', 'src', 'd'].map((name) => attr(e, name).replace(/\?.*/, '').slice(-HINT_END))];
  const inner = treeOf(el).elements.flatMap(hints).filter(Boolean);
  return clipText((inner.length ? inner : classesOf(el)).join(' '), CLIP.name);
}

/** Describes el with its traits, and with no text that is secret. */
function portray(el) {
  const plain = describe(el);
  const row = fullerRowOf(el);
  const host = hostsOf(el).at(-1);
  let context = (row && rowTextOf(row)) || plain.context || titleOver(parentOf(el));
  if (row && isSecret(context)) context = publicTextOf(row);
  return {
    ...plain, context: clipText(unlessMasked(context), CLIP.row),
    usable: !plain.hidden || revealerOf(el) !== null, inRow: row !== null, fits: true,
    filled: plain.editable && (el.value ?? el.textContent) !== '',
    tag: el.localName, htmlID: idOf(host ?? el), classes: unique([el, host].flatMap((e) => (e ? classesOf(e) : []))),
    path: pathOf(el), attributes: {...attributesOf(el), ...(!plain.name && {icon: iconOf(el)})},
  };
}

/** Returns a number that changes with the page's text and the values of its fields. */
function digestOfPage() {
  let sum = 0;
  for (const text of [...treeOf(document).texts.map((node) => node.data), ...selectAll('input, textarea, select').map((el) => el.value)]) {
    for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) | 0;
  }
  return sum;
}

/** How many of the panels beside an element's are named, and how many of a page's headings and alerts. */
const [MOST_BESIDE, MOST_NOTICES] = [50, 12];

function inspect({id}) {
  const el = elementOf(id);
  if (!el) return null;
  const control = controlOf(el);
  const panel = panelOf(control);
  const beside = [...(panel ? parentOf(panel).children : [])].filter((e) => e !== panel && isShown(e)).slice(0, MOST_BESIDE).map(titleOf);
  return {...portray(control), ...traitsOf(control), beside: beside.filter((title) => title && !isSecret(title)).map((title) => clipText(title, CLIP.phrase))};
}

/** Lists this frame's controls in document order, and any other elements with the given tag. */
const controlsOf = (tag) => treeOf(document).elements.filter((el) =>
  isFrame(el) || el.localName === tag || (isControl(el) && !el.closest('select option, datalist') && controlOf(el) === el));

/**
 * Describes the controls and frames. Past the limit, those that fit are kept first,
 * then those that are shown. To fit is to have the kind and, unless placed is null, be in it.
 */
function outline({limit, kind, placed, tag, traits, within: withinID}) {
  const within = withinID ? elementOf(withinID) : null;
  const all = controlsOf(tag).filter((el) => !within || holds(within, el));
  const fits = new Set((placed?.map(elementOf) ?? all).filter((el) => el && (!kind || fitOf(el, kind) >= 0)));
  const weight = (el) => (isFrame(el) ? 0 : (fits.has(el) ? 1 : 3) + (faceOf(el) ? 0 : 1));
  const kept = new Set(all.length > limit ? all.toSorted((a, b) => weight(a) - weight(b)).slice(0, limit) : all);
  const drawn = drawingSurfaces().map((el) => inView(el)).reduce((sum, r) => sum + (r ? r.width * r.height : 0), 0);
  const notices = selectAll(`${HEADINGS}, [role=alert], [role=status], output`).filter(isShown).slice(0, MOST_NOTICES).map(textOf);
  return {digest: digestOfPage(), notices: notices.filter((text) => text && !isSecret(text)).map((text) => clipText(text, CLIP.phrase)), drawn, screen: innerWidth * innerHeight,
    controls: all.filter((el) => kept.has(el)).map((el) => ({...portray(el), ...(traits && traitsOf(el)), fits: fits.has(el)}))};
}
