// Shortlists the elements of this frame that go by a label and are of a kind.
//
// A match is {el, fit, like}: how well el suits the kind and the label. Lower is better.

/** Is added to the likeness of a control's text, which is a match only when it is asked for as text. */
const AS_TEXT = 3;

/** The most characters of a label. A control that holds more is a card or a pane, whose text is not its name. */
const LONGEST_LABEL = 200;

const HOLDER_KINDS = words('row column dialog panel form list menu sidebar note breadcrumb toolbar table frame footer legend axis').add('context menu').add('menu bar');

/** Reports whether el is one line of control, such as the title of a card. "Save" in "Save As" is not. */
function isLineOf(control, el) {
  return treeOf(control).texts.every((node) => contains(el, node) || !isWorded(node.data) ||
    !isSeen(parentOf(node)) || !onOneLine(rangeOf(node).getBoundingClientRect(), rectOf(el)));
}

/** Lists {el, likeness} for what goes by label, a control standing for the text in it. */
function bearersOf(label, allowed) {
  const found = new Map();
  const add = (el, like) => found.set(el, Math.min(like, found.get(el) ?? like));
  for (const el of shortlist(label)) {
    const like = allowed(el) ? likeness(el, label) : -1;
    if (like < 0) continue;
    const control = isWidget(el) ? el : closest(el, (e) => isControl(e) || e.control);
    const target = control?.control ? namedBy(control) : control;
    if (!control || control === el && !el.control) add(el, like);
    else if (likeness(target, label) >= 0) add(target, likeness(target, label));
    else if (target.isContentEditable || (!isWidget(target) && textLength(control) > LONGEST_LABEL)) add(el, like);
    else if (isLineOf(control, el)) add(isWidget(target) ? target : el, 2);
    // The text of a label or a control is a target when it is asked for as text.
    if (control && (control !== el || el.control) && found.has(target) && !found.has(el)) add(el, like + AS_TEXT);
  }
  // The boxes of a code that share a name are one field.
  const isLaterBox = (el) => codeBoxesOf(el).indexOf(el) > 0 && found.has(codeBoxesOf(el)[0]);
  // Nor is a dropdown's list, or the native field that it replaces, a second thing of that name.
  const lists = [...found.keys()].filter((el) => el.matches(DROPDOWNS) && faceOf(el) && !isBehindModal(el)).flatMap(listsOf);
  const isPart = (el) => isLaterBox(el) || lists.includes(el) || found.has(standInOf(el));
  return [...found].filter(([el]) => !isPart(el)).map(([el, like]) => ({el, like}));
}

/** Reports whether el may stand for a kind that is not its role. A closed menu's item is not the page's button of that name. */
function passesFor(el, kind) {
  if (kind === 'tab') return !selectAll('[role=tab]').some(isShown) || closest(el, (e) => hinted(e, /\btabs?\b/)) !== null;
  const isMenu = (e) => !isPage(e) && (['menu', 'list', 'toolbar', 'header'].some((k) => fitOf(e, k) === 0) || roleOf(e) === 'banner' ||
    isFloating(e) || hinted(e, /menu|drop|nav|sidebar/));
  return kind !== 'menu item' || roleOf(el) !== 'button' || closest(el, isMenu) !== null;
}

/** Ranks el as an answer to a kind word, or returns -1. With no kind, controls come first. */
function kindRank(el, like, kind) {
  // A dropdown is not the text that it shows, while that is an element of its own.
  if (!kind && like === 2 && shellOf(el)) return 1;
  if (!kind) return like >= AS_TEXT ? -1 : isControl(el) ? 0 : 1;
  if (like >= AS_TEXT) return ['label', 'heading', 'cell', 'header', 'image'].includes(kind) ? fitOf(el, kind) : -1;
  const fit = fitOf(el, kind);
  if (fit === 1 && !passesFor(el, kind)) return -1;
  if (fit >= 0 || isWidget(el)) return fit;
  // Text in a role-less button, or in something that its class calls one.
  const holder = closest(el, isClickable) ?? closest(el, (e) => hinted(e, /\b(btn|button)( |$)/) && textOf(e) === textOf(el));
  return holder && KINDS.get(kind)?.some((roles) => roles.has('clickable')) ? 2 : -1;
}

/** Of nested matches, keeps the one that is really meant: the control, or else the innermost. */
function withoutNesting(matches, kind) {
  const byElement = new Map(matches.map((match) => [match.el, match]));
  const weight = ({el}) => (isWidget(el) ? 2 : isClickable(el) || (kind !== 'label' && isHeading(el)) ? 1 : 0);
  const dropped = new Set();
  for (const inner of matches) {
    for (let el = parentOf(inner.el); el; el = parentOf(el)) {
      const outer = byElement.get(el);
      // A tree item may hold another of the same name.
      if (!outer || (isRow(el) && roleOf(el) === roleOf(inner.el))) continue;
      const order = (isField(inner.el) && !faceOf(inner.el) && faceOf(el) ? -1 : 0) || (kind ? outer.fit - inner.fit : 0) || weight(inner) - weight(outer);
      dropped.add(order < 0 ? inner : outer);
    }
  }
  return matches.filter((match) => !dropped.has(match));
}

/** Reports whether canvas is one layer of a drawing: it lies within another canvas. */
function isLayerOf(canvas, other) {
  const [a, b] = [rectOf(canvas), rectOf(other)];
  return canvas.localName === other.localName && a.left >= b.left - 1 && a.top >= b.top - 1 && a.right <= b.right + 1 && a.bottom <= b.bottom + 1;
}

/** Lists one canvas for each stack of them: the largest, and of equals the last. */
function drawingSurfaces() {
  const shown = selectAll('canvas').filter(isShown);
  return shown.filter((el, i) => !shown.some((other, j) => i !== j && isLayerOf(el, other) && (j > i || !isLayerOf(other, el))));
}

/** Lists {el, fit, like} for everything that a reading's label and kind describe. */
function candidatesOf({label, kind, scopes}, allowed) {
  const exact = (els) => unique(els).filter(allowed).map((el) => ({el, fit: 0, like: 0}));
  const ranked = (bearers) => withoutNesting(bearers.map((b) => ({...b, fit: kindRank(b.el, b.like, kind)})).filter((b) => b.fit >= 0), kind);
  if (!label) {
    if (HOLDER_KINDS.has(kind) || kind === 'header' || kind === 'progress') return exact(containersOf(kind));
    if (kind === 'value') return valuesIn(exact(treeOf(document).elements.filter((el) => isCell(el) && roleOf(el) !== 'columnheader')));
    if (kind === STATED) return valuesOf(scopes.at(-1).label).filter(({el}) => allowed(el));
    if (kind === 'canvas') return exact(drawingSurfaces());
    const isWritten = (el) => kind === 'label' && scopes.length > 0 && [...el.childNodes].some((node) => isText(node) && node.data.trim());
    const fits = (el) => (roleOf(el) || kind === 'button' || isWritten(el)) && allowed(el) && (kind !== 'icon' || !textOf(el));
    const isNear = (el) => fitOf(el, kind) === 0 || (kind === 'button' ? !isWidget(el) : ['field', 'checkbox', 'switch', 'toggle'].includes(kind) && isField(el));
    return ranked(treeOf(document).elements.filter((el) => fits(el) && isNear(el)).map((el) => ({el, like: 0})));
  }
  const bearers = () => ranked(bearersOf(label, allowed));
  if (HOLDER_KINDS.has(kind)) {
    const regions = () => exact(regionsNamed(label, kind).map((region) => region.el ?? region.start));
    // "The File menu" is the button that opens it, until it is open.
    return firstOf(regions, () => bearers().filter((b) => isControl(b.el) || givenNameOf(b.el)));
  }
  return bearers();
}

/** Lists cells, and the editors in them. */
const valuesIn = (cells) => [...cells, ...cells.flatMap(({el}) => treeOf(el).elements.filter(isEditable)).map((el) => ({el, fit: 1}))];

/** Reports whether el is in a scope that Go found earlier. A heading stands for its section, a header for its column. */
function holds(scope, el) {
  if (roleOf(scope) === 'columnheader') return columnOf(scope).has(el);
  return regionOf(scope).has(el) || (isHeading(scope) && Boolean(headedBy(scope)?.has(el)));
}

const headedBy = memo(sectionOf);

/** How many elements are tried as near misses, and how many of those a refusal may name. */
const [NEAR_TRIED, NEAR_TOLD] = [200, 5];

/** Lists what nearly answers a reading: its label on something else, or a longer or shorter name. */
function nearMisses({label}) {
  if (!label) return [];
  const isNear = (el) => {
    const name = fold(nameOf(el));
    return name && name.length <= label.length + ORNAMENT_ROOM && (name.includes(label) || label.startsWith(name) && 2 * name.length >= label.length);
  };
  const near = unique(shortlist(label).slice(0, NEAR_TRIED).map((el) => closest(el, isWidget) ?? el)).filter((el) => faceOf(el) && isNear(el));
  const innermost = near.filter((el) => isWidget(el) || !near.some((other) => other !== el && contains(el, other)));
  return innermost.sort((a, b) => isControl(b) - isControl(a)).slice(0, NEAR_TOLD);
}

/**
 * Says what is on the page that a reading may mean in other words, as "the
 * confirmation dialog" may mean any dialog, or returns "".
 */
function doubtAbout({label, kind, scopes}, paraphrased) {
  const shown = (selector) => selectAll(selector).filter(isShown);
  const alike = (k) => (k === 'label' ? containersOf('note') : ['dialog', 'table', 'note', 'progress'].includes(k) ? containersOf(k) : []);
  const isSaid = (el) => textOf(el).split(/[:：，。！？…]|[,.!?](?!\w)/).some((clause) => fold(clause) === label);
  const [el] = firstOf(
    () => [{label, kind}, ...scopes].filter((thing) => thing.label && !regionsNamed(thing.label, thing.kind).length)
      .flatMap((thing) => alike(thing.kind).filter((e) => paraphrased.includes(thing.label) || (thing.kind === 'dialog' && hasRun(headlineOf(e), thing.label)))),
    () => (label && !scopes.length && (!kind || kind === 'label') ? holdersOfRun(label).filter((e) => !closest(e, isWidget) && isSaid(e)) : []),
    () => (kind === 'progress' || /\b(loading|loader|spinner|progress)\b|加载|进度/.test(label) ? [...containersOf('progress'), ...shown('[aria-busy=true]')] : []),
  );
  return el ? phrase(el) : '';
}

/** Lists the shown texts that hold one of the needles, or that one of the labels may be a slip for. */
function texts({needles, labels, within: withinID}) {
  const [most, samplesEach] = [500, 3];
  const within = withinID ? elementOf(withinID) : null;
  const [parts, wholes] = [needles.map(keyOf), labels.map(keyOf)];
  const isSlip = (key) => wholes.some((whole) => whole[0] === key[0] && Math.abs(whole.length - key.length) <= 1);
  const pieces = piecesOf(document).filter(({key}) => parts.some((part) => key.includes(part)) || isSlip(key));
  // Of the many elements that may repeat a text, a few show how it is named.
  const samples = [...Map.groupBy(pieces, (piece) => piece.key).values()]
    .flatMap((alike) => alike.values().filter(({el}) => faceOf(el) && (!within || holds(within, el))).take(samplesEach).toArray());
  const bearers = samples.flatMap(({el}) => [el, closest(el, (e) => isWidget(e) || e.control || isCell(e) || isHeading(e))]);
  const found = unique(unique(bearers).filter((el) => textLength(el) <= CLIP.name).flatMap((el) => [nameOf(el), ownTextOf(el), placeholderOf(el)].map(unlessMasked)));
  return {texts: found.length > most ? [] : found}; // a part of them could single out one of several that fit
}

/** The characters from which a control's hidden text is more than the name of its glyph. */
const LONGEST_LIGATURE = 30;

/** Reports whether the page has a control that shows only a picture. */
const showsIconButton = () => treeOf(document).elements.some((el) =>
  ['button', 'link', ''].includes(roleOf(el)) && textLength(el) < LONGEST_LIGATURE && !isWorded(textOf(el)) && isControl(el) && isShown(el));

/** Lists the boxes of what the selectors match, and of password fields. */
function maskBoxes(selectors) {
  const invalid = complaintAbout(selectors);
  if (invalid) return {invalid};
  // The mask of a field in a closed dialog would cover only what lies behind it.
  const shown = elementsMatching(PASSWORDS).filter((el) => isPassword(el) && styleOf(el).visibility === 'visible');
  const matched = unique([...shown, ...selectors.flatMap((selector) => elementsMatching(selector))]);
  // What overflows a masked element, or is positioned outside it, is as secret as the rest.
  const rects = matched.flatMap((el) => {
    const own = rectOf(el);
    const spills = (r) => r.left < own.left - 1 || r.top < own.top - 1 || r.right > own.right + 1 || r.bottom > own.bottom + 1;
    const parts = clips(el) ? [] : [el, ...treeOf(el).elements.filter((e) => spills(rectOf(e)))];
    return [inView(el), ...parts.flatMap((e) => (e === el ? [contentRect(el)].filter(spills) : [rectOf(e)]).map((r) => inView(e, r)))];
  });
  return {boxes: rects.filter(Boolean).map(boxOf)};
}

/** Says how the frame in owner stands in this one. */
function portal(owner, withinID) {
  const within = withinID ? elementOf(withinID) : null;
  return {
    id: handleOf(owner), shown: isShown(owner), behind: isBehindModal(owner), masked: isMasked(owner), transform: transformOf(owner),
    view: boxOf(inView(owner) ?? new DOMRect()), within: within !== null && holds(within, owner),
  };
}

/** Elements that the browser has been asked about, to no purpose. */
const probed = new WeakSet();

/** Lists the elements that may hide a closed shadow root or a role set through ElementInternals. */
function opaqueElements() {
  const isSuspect = (el) => el.localName.includes('-') || (!el.firstChild && !shadowOf(el) && el.matches('div, span, section'));
  return treeOf(document).elements.filter((el) => !probed.has(el) && isSuspect(el) && isLaidOut(el));
}
