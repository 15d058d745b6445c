// The page as it is rendered: one tree through shadow roots and slots, and
// handles by which Go names its elements.
//
// The files of this directory are joined into one function, which runs once per
// document in an isolated world, out of the page's sight.

/** Closed shadow roots that the browser has shown us, by host. */
const closedRoots = new WeakMap();

const shadowOf = (el) => el.shadowRoot ?? closedRoots.get(el);

/** Answers remembered during one call from Go. They keep a lookup linear. */
const memos = [];

/** Wraps a function of one argument so that it runs once per argument. */
const once = (fn, known = new Map()) => (arg) => {
  if (!known.has(arg)) known.set(arg, fn(arg));
  return known.get(arg);
};

/** Is like once, until the next forget. It is for the top level alone, since it is never released. */
function memo(fn) {
  const known = new Map();
  memos.push(known);
  return once(fn, known);
}

/** Drops what was remembered. Call it whenever the page may have changed. */
function forget() {
  for (const known of memos) known.clear();
}

/** The mask selectors of the call that is running. */
let masks = [];

/** Starts a call, or takes it up again after a wait in which others may have run. */
function resume(itsMasks) {
  masks = itsMasks;
  forget();
}

const styleOf = memo((el) => getComputedStyle(el));
const attr = (el, name) => el.getAttribute(name) ?? '';
const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const isText = (node) => node.nodeType === Node.TEXT_NODE;
const tidy = (text) => text.replace(/\s+/g, ' ').trim();
const isWorded = (text) => /[\p{L}\p{N}]/u.test(text);
const hasLetter = (text) => /\p{L}/u.test(text);
const unique = (list) => [...new Set(list)].filter(Boolean);

function parentOf(node) {
  const parent = node.assignedSlot ?? node.parentNode;
  if (!parent || isElement(parent)) return parent;
  return parent.host ?? null;
}

function childrenOf(el) {
  const assigned = el.localName === 'slot' ? el.assignedNodes?.() : null;
  return assigned?.length ? assigned : (shadowOf(el) ?? el).childNodes;
}

/** Returns el or its nearest ancestor that passes test, or null. */
function closest(el, test) {
  while (el && !test(el)) el = parentOf(el);
  return el ?? null;
}

/** Lists el and its ancestors, the nearest first. */
function lineageOf(el) {
  const lineage = [];
  for (let e = el; e; e = parentOf(e)) lineage.push(e);
  return lineage;
}

const contains = (outer, el) => closest(el, (e) => e === outer) !== null;
const isPage = (el) => el === document.body || el === document.documentElement;

/** Lists what el lies in, short of the page itself, the nearest first. */
const ancestorsOf = (el) => lineageOf(parentOf(el)).filter((e) => !isPage(e));

const UNRENDERED = new Set(['script', 'style', 'noscript', 'template', 'head']);

/** The document's tree, which outlives a call until a node comes or goes. Walking a large page costs more than searching it. */
let keptTree = null;
const keeper = new MutationObserver(dropTree);

function dropTree() {
  keptTree = null;
  keeper.disconnect();
}

function pageTree() {
  // No observer hears of a new shadow root.
  if (keptTree && (keeper.takeRecords().length || keptTree.elements.filter(shadowOf).length !== keptTree.roots.length - 1)) dropTree();
  if (!keptTree) {
    keptTree = walkFrom(document);
    for (const root of keptTree.roots) keeper.observe(root, {childList: true, subtree: true});
  }
  return keptTree;
}

/** Lists the elements, text nodes and trees under top, in document order. */
const treeOf = memo((top) => (top === document ? pageTree() : walkFrom(top)));

function walkFrom(top) {
  const tree = {elements: [], texts: [], roots: []};
  const walk = (root) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    tree.roots.push(root);
    if (isElement(root) && shadowOf(root)) walk(shadowOf(root));
    for (let node; (node = walker.nextNode()); ) {
      if (isText(node)) {
        tree.texts.push(node);
        continue;
      }
      tree.elements.push(node);
      const shadow = shadowOf(node);
      if (shadow) walk(shadow);
    }
  };
  walk(top);
  return tree;
}

/** Runs a CSS selector on top and on every shadow root under it. */
const selectAll = (selector, top = document) =>
  treeOf(top).roots.flatMap((root) => [...root.querySelectorAll(selector)]);

/** Returns the elements that an attribute such as aria-labelledby lists. */
const referred = (el, name) =>
  unique(attr(el, name).split(/\s+/).map((id) => id && el.getRootNode().getElementById?.(id)));

/** Tests the words of an element's class and id: "cardHeader" has "header". */
const hinted = (el, pattern) =>
  pattern.test(`${attr(el, 'class')} ${attr(el, 'id')}`.replace(/([a-z])([A-Z])/g, '$1 $2').replaceAll('_', ' ').toLowerCase());

// Handles hold their elements weakly, so Go never has to release one. The
// prefix keeps a handle from naming an element of the frame's next document.
const handlePrefix = Math.random().toString(36).slice(2);
const handles = new WeakMap();
const referents = new Map();
const collected = new FinalizationRegistry((id) => referents.delete(id));
let handleCount = 0;

function handleOf(el) {
  if (!handles.has(el)) {
    const id = `${handlePrefix}:${++handleCount}`;
    handles.set(el, id);
    referents.set(id, new WeakRef(el));
    collected.register(el, id);
  }
  return handles.get(el);
}

/** Returns a handle's element, or null if it has left the page. */
function elementOf(id) {
  const el = referents.get(id)?.deref();
  return el?.isConnected ? el : null;
}
