// Narrows candidates to those that a scope allows.

const isInside = (scope) => scope.relation === 'in' || scope.relation === 'of';

/** Returns the nth of items, counting from 1 or back from -1, as a list. */
const nth = (items, n) => [items.at(n > 0 ? n - 1 : n)].filter(Boolean);

/** Returns how far towards a side of the screen el lies: above 0 in that half. */
function towards(side, el) {
  const {x, y} = centreOf(placeOf(el));
  return {left: innerWidth / 2 - x, right: x - innerWidth / 2, top: innerHeight / 2 - y, bottom: y - innerHeight / 2}[side];
}

/** Keeps the things that lie furthest towards a side. */
function onSide(side, things, elementFor) {
  const reach = things.map((thing) => towards(side, elementFor(thing)));
  const furthest = reach.reduce((a, b) => Math.max(a, b), -Infinity);
  const isEnough = furthest > 0 || reach.some((r) => r < furthest - 8);
  return isEnough ? things.filter((_, i) => reach[i] >= furthest - 8) : [];
}

/** Applies a scope's side and order to the things that it names. */
function pick(things, scope, elementFor) {
  if (scope.side) things = onSide(scope.side, things, elementFor);
  return scope.order ? nth(inReadingOrder(things, (thing) => placeOf(elementFor(thing))), scope.order) : things;
}

const regionsFor = memo((scope) =>
  pick(regionsNamed(scope.label, scope.kind).filter((r) => r.el || r.parts || !scope.order), scope, (r) => r.el ?? r.parts?.[0] ?? document.body));

/** Reports whether el lies in what an "in" or "of" scope names. */
function liesIn(scope, el) {
  if (!scope.label && !scope.kind) return towards(scope.side, el) > 0;
  return regionsFor(scope).some((region) => region.has(el));
}

const gapBetween = (a, b) => Math.hypot(
  Math.max(0, -overlap(a, b, 'left', 'right')), Math.max(0, -overlap(a, b, 'top', 'bottom')));

/** How far apart, in CSS pixels, two things on different lines may be and still be next to each other. */
const NEARBY = 48;

/** Tests on a target's and an anchor's rectangles. A few pixels of overlap are allowed. */
const STANDS = {
  'next to': (t, a) => onOneLine(t, a) || gapBetween(t, a) <= NEARBY,
  below: (t, a) => t.top >= a.bottom - 4,
  above: (t, a) => t.bottom <= a.top + 4,
  'left of': (t, a) => t.right <= a.left + 4 && onOneLine(t, a),
  'right of': (t, a) => t.left >= a.right - 4 && onOneLine(t, a),
};

/** Keeps the targets that stand in a relation to anchor: the nearest, and any that it has no clear lead over. */
function around(anchor, relation, targets, keepAll) {
  const from = placeOf(anchor);
  const vertical = relation === 'below' || relation === 'above';
  let found = targets.filter((el) => el !== anchor && !contains(el, anchor) && STANDS[relation](placeOf(el), from));
  const section = relation === 'below' && closest(anchor, isHeading) && sectionOf(anchor);
  // The next row's button is not this row's, even where this row has none.
  const unit = closest(parentOf(anchor), (el) => isUnit(el) && holdsMore(el, anchor));
  const isForeign = (el) => !contains(unit, el) && closest(el, (e) => parentOf(e) === parentOf(unit) && signatureOf(e) === signatureOf(unit));
  const isTitle = unit && relation === 'below' && !isControl(anchor) && !isRow(unit) && textOf(unit).startsWith(textOf(anchor)) && rectOf(unit).height > 2 * from.height;
  // Nor is a control next to the line under it, when its own line has text.
  const hasOwnLine = (el) => isControl(el) && !contains(parentOf(el), anchor) && !onOneLine(placeOf(el), from) && treeOf(parentOf(el)).texts.some((node) =>
    /[\p{L}\p{N}]/u.test(node.data) && !closest(parentOf(node), (e) => isControl(e) || e.control) && onOneLine(rangeOf(node).getBoundingClientRect(), placeOf(el)));
  if (relation === 'next to') found = found.filter((el) => !hasOwnLine(el));
  if (section) found = found.filter(section.has);
  else if (vertical) found = found.filter((el) => overlap(placeOf(el), from, 'left', 'right') > -NEARBY && !(isTitle && isForeign(el)));
  else if (unit) found = found.filter((el) => !isForeign(el) || (relation !== 'next to' || !holdsControl(unit)) && onOneLine(placeOf(el), from));
  const aligned = found.filter((el) => (vertical ? inOneColumn : onOneLine)(placeOf(el), from));
  if (aligned.length && !section) found = aligned;
  else if (!vertical && unit) found = found.filter((el) => contains(unit, el));
  if (keepAll) return found;
  const gaps = found.map((el) => gapBetween(placeOf(el), from));
  const least = gaps.reduce((a, b) => Math.min(a, b), Infinity);
  return found.filter((_, i) => gaps[i] <= 1.5 * least + 8);
}

/** Lists what a scope of position, such as "next to", refers to. */
const anchorsFor = memo((scope) => pick(firstOf(
  () => (scope.kind || scope.label ? best(matchesOf({label: scope.label, kind: scope.kind, scopes: []}, {}).filter((m) => faceOf(m.el))).map((m) => m.el) : []),
  () => (scope.label && !scope.kind ? holdersOfRun(scope.label) : []),
), scope, (el) => el));

/** Keeps the targets that a scope of position allows. With keepAll, an order will choose among them. */
function placedBy(scope, targets, keepAll) {
  const anchors = anchorsFor(scope);
  // Many anchors among many targets settle nothing, and would take quadratic time.
  if (anchors.length > 20 && targets.length > 20) return targets;
  return unique(anchors.flatMap((anchor) => around(anchor, scope.relation, targets, keepAll)));
}
