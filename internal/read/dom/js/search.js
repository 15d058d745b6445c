// Finds the elements of this frame that answer a reading or a selector.
//
// A match is {el, rank}. A rank is a list of numbers, compared in order, and
// lower is better. Go compares the ranks of different frames in the same way.

function compareRanks(a, b) {
  const at = a.findIndex((n, i) => n !== b[i]);
  return at < 0 ? 0 : a[at] - b[at];
}

/** Keeps the matches that share the best rank. */
function best(matches) {
  const top = matches.reduce((a, b) => (compareRanks(b.rank, a.rank) < 0 ? b : a), matches[0]);
  return matches.filter((match) => compareRanks(match.rank, top.rank) === 0);
}

const HOLDER_KINDS = words('row column dialog panel form list menu toolbar table frame footer legend axis');

/** Reports whether el is one line of control, such as the title of a card. "Save" in "Save As" is not. */
function isLineOf(control, el) {
  return treeOf(control).texts.every((node) => contains(el, node) || !/[\p{L}\p{N}]/u.test(node.data) ||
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
    const target = control?.control ?? control;
    if (!control || control === el && !el.control) add(el, like);
    else if (likeness(target, label) >= 0) add(target, likeness(target, label));
    else if (target.isContentEditable || (!isWidget(target) && textLength(control) > 200)) add(el, like);
    else if (isLineOf(control, el)) add(isWidget(target) ? target : el, 2);
    // The text of a label or a control is a target when it is asked for as text.
    if (control && (control !== el || el.control) && found.has(target) && !found.has(el)) add(el, like + 3);
  }
  return [...found].map(([el, like]) => ({el, like}));
}

/** Reports whether el may stand for a kind that is not its role. A closed menu's item is not the page's button of that name. */
function passesFor(el, kind) {
  if (kind === 'tab') return !selectAll('[role=tab]').some(isShown) || closest(el, (e) => hinted(e, /\btabs?\b/)) !== null;
  const isMenu = (e) => !isPage(e) && (['menu', 'list', 'toolbar', 'header'].some((k) => fitOf(e, k) === 0) || roleOf(e) === 'banner' ||
    ['fixed', 'absolute'].includes(styleOf(e).position) || hinted(e, /menu|drop|nav|sidebar/));
  return kind !== 'menu item' || roleOf(el) !== 'button' || closest(el, isMenu) !== null;
}

/** Ranks el as an answer to a kind word, or returns -1. With no kind, controls come first. */
function kindRank(el, like, kind) {
  if (!kind) return like >= 3 ? -1 : isControl(el) ? 0 : 1;
  if (like >= 3) return ['label', 'heading', 'cell', 'header', 'image'].includes(kind) ? fitOf(el, kind) : -1;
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
      const order = (kind ? outer.fit - inner.fit : 0) || weight(inner) - weight(outer);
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
    if (HOLDER_KINDS.has(kind) || kind === 'header') return exact(containersOf(kind));
    if (kind === 'canvas') return exact(drawingSurfaces());
    const isWritten = (el) => kind === 'label' && scopes.length > 0 && [...el.childNodes].some((node) => isText(node) && node.data.trim());
    const fits = (el) => (roleOf(el) || kind === 'button' || isWritten(el)) && allowed(el) && (kind !== 'icon' || !textOf(el));
    const isNear = (el) => fitOf(el, kind) === 0 || (kind === 'button' ? !isWidget(el) : ['field', 'checkbox', 'switch'].includes(kind) && isField(el));
    return ranked(treeOf(document).elements.filter((el) => fits(el) && isNear(el)).map((el) => ({el, like: 0})));
  }
  const bearers = () => ranked(bearersOf(label, allowed));
  if (HOLDER_KINDS.has(kind)) {
    const regions = () => exact(regionsNamed(label, kind).map((region) => region.el ?? region.parts?.[0]));
    // "The File menu" is the button that opens it, until it is open.
    return firstOf(regions, () => bearers().filter((b) => isControl(b.el) || givenNameOf(b.el)));
  }
  const found = bearers();
  if (found.some((b) => faceOf(b.el)) || !scopes.some(isInside)) return found;
  // "The Total of Order 1042" names a column, and "the Quantity field of Order 1042" what is in it.
  const columns = columnsNamed(label);
  if (!columns.length) return found;
  const wanted = (el) => (!kind || kind === 'cell' ? isCell(el) && roleOf(el) !== 'columnheader' : isWidget(el) && fitOf(el, kind) === 0);
  const cells = treeOf(document).elements.filter((el) => wanted(el) && allowed(el) && columns.some((column) => column.has(el)));
  const editors = kind ? [] : cells.flatMap((cell) => treeOf(cell).elements.filter(isEditable));
  return [...found, ...exact(cells), ...editors.map((el) => ({el, fit: 1, like: 0}))];
}

/** Lists the ranked matches of a reading, hidden ones too. */
function matchesOf(reading, {fill = false, within = null}) {
  const inside = reading.scopes.filter(isInside);
  const allowed = (el) => (!within || (el !== within && holds(within, el))) && inside.every((scope) => liesIn(scope, el));
  let found = candidatesOf(reading, allowed);
  for (const scope of reading.scopes.filter((s) => !isInside(s))) {
    const kept = new Set(placedBy(scope, found.map((c) => c.el).filter(placeable), reading.order !== 0));
    found = found.filter((c) => kept.has(c.el));
  }
  return found.map(({el, fit, like}) => ({el, rank: [Number(isBehindModal(el)), Number(fill && !isEditable(el)), fit, like % 3]}));
}

const placeable = (el) => placeOf(el).width > 0;

/** Reports whether el is in a scope that Go found earlier. A heading stands for its section, a header for its column. */
function holds(scope, el) {
  if (roleOf(scope) === 'columnheader') return columnOf(scope).has(el);
  return contains(scope, el) || (isHeading(scope) && Boolean(headedBy(scope)?.has(el)));
}

const headedBy = memo(sectionOf);

/** Describes el for Go. */
function describe(el, rank = []) {
  const role = roleOf(el) || (isClickable(el) ? 'button' : 'text');
  return {
    id: handleOf(el), role, rank, name: clipText(unlessMasked(nameOf(el)), 120), box: boxOf(placeOf(el)), hidden: !faceOf(el),
    control: isControl(el), editable: isEditable(el), disabled: isDisabled(el), checked: checkedOf(el),
    value: clipText(unlessMasked(valueOf(el)), 120), context: clipText(unlessMasked(contextOf(el)), 80),
  };
}

/** How many equal matches and near misses a frame describes. */
const SAMPLE = 10;

/** Sorts matches by whether they can be used, and describes as many as Go needs. */
function report(matches, {order = 0, hover}) {
  const shown = best(matches.filter((m) => faceOf(m.el)));
  const rest = matches.filter((m) => !faceOf(m.el));
  const boxless = best(rest.filter((m) => isBoxless(m.el)));
  const hidden = rest.filter((m) => !isBoxless(m.el));
  // The one row under the pointer shows its Edit button, but every row has one.
  const isTwin = ({el}) => signatureOf(el) === signatureOf(shown[0].el) && closest(el, hasHoverRule) && closest(shown[0].el, hasHoverRule);
  const latent = hover ? hidden.filter((m) => (!shown.length || isTwin(m)) && revealerOf(m.el)) : [];
  const usable = inReadingOrder(best([...shown, ...latent]), (m) => placeOf(placeable(m.el) ? m.el : revealerOf(m.el)));
  const needed = order < 0 ? usable.slice(order) : usable.slice(0, order || SAMPLE);
  const described = (list) => list.map((m) => describe(m.el, m.rank));
  return {count: usable.length, matches: described(needed), boxless: described(boxless.slice(0, SAMPLE)), hidden: described(hidden.slice(0, 1))};
}

/** Lists what nearly answers a reading: its label on something else, or a longer or shorter name. */
function nearMisses({label}) {
  if (!label) return [];
  const isNear = (el) => {
    const name = fold(nameOf(el));
    return name && name.length <= label.length + 24 && (name.includes(label) || label.startsWith(name) && 2 * name.length >= label.length);
  };
  const near = unique(shortlist(label).slice(0, 200).map((el) => closest(el, isWidget) ?? el)).filter((el) => faceOf(el) && isNear(el));
  const innermost = near.filter((el) => isWidget(el) || !near.some((other) => other !== el && contains(el, other)));
  return innermost.sort((a, b) => isControl(b) - isControl(a)).slice(0, 5).map((el) => describe(el));
}

/**
 * Says what is on the page that a reading may mean in other words, as "the
 * confirmation dialog" may mean any dialog, or returns "".
 */
function doubtAbout({label, kind, scopes}, paraphrased) {
  const shown = (selector) => selectAll(selector).filter(isShown);
  const alike = (k) => (k === 'label' ? shown('[role=alert], [role=status]').filter(textOf) : k === 'dialog' || k === 'table' ? containersOf(k) : []);
  const isSaid = (el) => textOf(el).split(/[:：，。！？…]|[,.!?](?!\w)/).some((clause) => fold(clause) === label);
  const [el] = firstOf(
    () => [{label, kind}, ...scopes].filter((thing) => thing.label && !regionsNamed(thing.label, thing.kind).length)
      .flatMap((thing) => alike(thing.kind).filter((e) => paraphrased.includes(thing.label) || (thing.kind === 'dialog' && hasRun(headlineOf(e), thing.label)))),
    () => (label && !scopes.length && (!kind || kind === 'label') ? holdersOfRun(label).filter((e) => !closest(e, isWidget) && isSaid(e)) : []),
    () => (/\b(loading|loader|spinner|progress)\b|加载|进度/.test(label) ? shown('progress, [role=progressbar], [aria-busy=true], [class*=spinner i]') : []),
  );
  return el ? phrase(el) : '';
}

/** Tries each reading until one matches. A null reading is one that this frame cannot answer. */
function search({readings, main, paraphrased, need, within: withinID}) {
  const within = withinID ? elementOf(withinID) : null;
  if (withinID && !within) return {gone: true};
  const answers = [];
  try {
    for (const reading of readings) {
      const matches = reading ? matchesOf(reading, {fill: need.fill, within}) : [];
      answers.push(report(matches, {order: reading?.order, hover: need.hover}));
      if (answers.at(-1).count) return {answers, surfaces: showsSurfaces()};
    }
    const lost = main.scopes.find((scope) => (scope.label || scope.kind) && !(isInside(scope) ? regionsFor : anchorsFor)(scope).length);
    return {answers, surfaces: showsSurfaces(), near: nearMisses(main), doubt: doubtAbout(main, paraphrased), lostScope: lost ?? null, opaque: opaqueElements().length > 0};
  } finally {
    computed = new WeakMap();
  }
}

/** Lists the boxes of what the selectors match, and of password fields. */
function maskBoxes(selectors) {
  const invalid = complaintAbout(selectors);
  if (invalid) return {invalid};
  const matched = unique([PASSWORDS, ...selectors].flatMap((selector) => elementsMatching(selector)));
  // What overflows a masked element, or is positioned outside it, is as secret as the rest.
  const rects = matched.flatMap((el) => {
    const own = rectOf(el);
    const spills = (r) => r.left < own.left - 1 || r.top < own.top - 1 || r.right > own.right + 1 || r.bottom > own.bottom + 1;
    const parts = clips(el) ? [] : [el, ...treeOf(el).elements.filter((e) => spills(rectOf(e)))];
    return [inView(el), ...parts.flatMap((e) => (e === el ? [contentRect(el)].filter(spills) : [rectOf(e)]).map((r) => inView(e, r)))];
  });
  return {boxes: rects.filter(Boolean).map(boxOf)};
}

/** Says how the frame in owner stands to a search: what of it holds for everything inside. */
function portal(owner, {readings, within: withinID}) {
  const within = withinID ? elementOf(withinID) : null;
  return {
    id: handleOf(owner), shown: isShown(owner), behind: isBehindModal(owner), transform: transformOf(owner),
    view: boxOf(inView(owner) ?? new DOMRect()), within: within !== null && holds(within, owner),
    satisfied: (readings ?? []).map((reading) => (reading?.scopes ?? []).map((scope) => isInside(scope) && liesIn(scope, owner))),
  };
}

/** Elements that the browser has been asked about, to no purpose. */
const probed = new WeakSet();

/** Lists the elements that may hide a closed shadow root or a role set through ElementInternals. */
function opaqueElements() {
  const isSuspect = (el) => el.localName.includes('-') || (!el.firstChild && !shadowOf(el) && el.matches('div, span, section'));
  return treeOf(document).elements.filter((el) => !probed.has(el) && isSuspect(el) && isLaidOut(el));
}
