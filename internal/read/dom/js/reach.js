// Brings an element into view and finds the points at which input reaches it.

/** Returns the innermost element at a point, through shadow roots. */
function elementAt({x, y}) {
  let el = document.elementFromPoint(x, y);
  for (let inner; el && (inner = shadowOf(el)?.elementFromPoint(x, y)) && inner !== el; ) el = inner;
  return el;
}

/** Returns the native modal dialog that is on top, which makes all else inert. */
const nativeModal = memo((top) => {
  const open = selectAll('dialog:modal', top);
  return open.length > 1 ? (open.find((el) => contains(el, elementAt(centreOf(rectOf(el))))) ?? open.at(-1)) : open[0];
});

/** The least share of the screen that a backdrop fills. A scroll bar may take the rest. */
const BACKDROP_SHARE = 0.95;

/** Returns the topmost fixed layer that fills the screen, such as a modal's backdrop. */
const backdropOf = memo((top) => {
  const fills = (el) => styleOf(el).position === 'fixed' && fillsScreen(el, BACKDROP_SHARE);
  return top.elementsFromPoint(innerWidth / 2, innerHeight / 2).find(fills);
});

/** Returns an ARIA modal, or else the backdrop. */
const veil = memo((top) => selectAll('*:is([aria-modal=true])', top).findLast(isShown) ?? backdropOf(top));

const isInert = (el) => closest(el, (e) => e.inert) !== null || (nativeModal(document) !== undefined && !contains(nativeModal(document), el));

/** Reports whether a modal keeps el out of the running. A popup that the modal opened is not behind it. */
function isBehindModal(el) {
  if (isInert(el)) return true;
  const layer = nativeModal(document) ?? veil(document);
  if (!layer || contains(layer, el)) return false;
  const popup = closest(el, isFloating);
  return !isOnTop(popup && !contains(popup, layer) ? popup : (faceOf(el) ?? el));
}

const isOnTop = memo((el) => {
  const seen = inView(el);
  return seen !== null && contains(el, elementAt(centreOf(seen)));
});

/** Reports whether input that lands on hit goes to el, and not to another control inside it. */
function reaches(hit, el, strict) {
  if (!hit) return false;
  if (el.localName === 'canvas' && hit !== el) return (hit.localName === 'canvas' || !closest(hit, isWidget)) && (isLayerOf(el, hit) || isLayerOf(hit, el) || isOwnLayer(hit, el));
  const holder = [el, ...labelsOf(el)].find((e) => contains(e, hit));
  const shell = shellOf(el) ?? openListOf(el);
  if (!holder && shell && contains(shell, hit)) return !strict || !isPartWithOwnUse(hit, shell);
  // Text that ignores the pointer passes input to the element that it is written on.
  if (!holder) return styleOf(el).pointerEvents === 'none' && !isControl(el) && !isPage(hit) && contains(hit, el);
  const inner = closest(hit, (e) => e === holder || isWidget(e));
  return !strict || inner === holder || inner === el;
}

/** Reports whether hit is on a small control in a shell, such as the cross that removes a choice. */
function isPartWithOwnUse(hit, shell) {
  const part = closest(hit, (e) => e === shell || isControl(e) || e.localName === 'svg');
  return part !== shell && rectOf(part).width < rectOf(shell).width / 2;
}

/** The fractions of a box's sides at which input is tried, in order. */
const SPREAD = [0.5, 0.25, 0.75, 0.08, 0.92];

/** Lists points on el that are in view, the most natural first. */
function pointsOn(el) {
  const texts = isWidget(el) || isContainer(el) || isCell(el) ? [] : treeOf(el).texts.filter((node) => node.data.trim()).slice(0, 1);
  const boxes = el.getClientRects().length ? [...el.getClientRects()].slice(0, 4) : [rectOf(el)];
  const seen = (rects) => rects.map((r) => inView(el, r)).filter(Boolean);
  const lines = seen(texts.flatMap((node) => [...rangeOf(node).getClientRects()].slice(0, 2)));
  const spread = (r) => SPREAD.flatMap((fy) => SPREAD.map((fx) => ({x: r.x + fx * r.width, y: r.y + fy * r.height})));
  return [...lines.map(centreOf), ...seen(boxes).map(centreOf), ...seen(boxes).slice(0, 2).flatMap((r) => spread(r).slice(1))];
}

/** Lists the points that reach el. A frame keeps all of them, since its parent may cover some. */
function pointsReaching(el, face, need = {}) {
  const points = unique([face, shellOf(el), ...(checkedOf(el) === null ? [] : labelsOf(el).filter(isShown))]).flatMap(pointsOn);
  const keep = (strict) => {
    const lands = (p) => reaches(elementAt(p), el, strict);
    return window === top ? [points.find(lands)].filter(Boolean) : points.filter(lands);
  };
  // A press that is to open a cell's editor must not land on a control in the cell.
  return firstOf(() => keep(true), () => (need.fill && !isEditable(el) ? [] : keep(false)));
}

/** How long, in milliseconds, to wait for a frame of a page that is not being drawn. */
const FRAME_WAIT = 100;

/** Waits for the next frame, or a moment if the page is not being drawn. */
async function nextFrame() {
  const own = masks;
  await new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, FRAME_WAIT);
  });
  resume(own);
}

/** The distance, in CSS pixels, under which a change of place is only rounding. */
const JITTER = 0.1;

const sameRect = (a, b) => ['x', 'y', 'width', 'height'].every((side) => Math.abs(a[side] - b[side]) < JITTER);

/** Reports whether el is in the same place on two frames. An animation takes two more to start moving. */
async function holdsStill(el) {
  const before = rectOf(el);
  const animated = document.getAnimations().some((a) => a.playState === 'running' && a.effect?.target && contains(a.effect.target, el));
  for (let frames = animated ? 3 : 1; frames > 0; frames--) await nextFrame();
  return sameRect(before, rectOf(el));
}

function scrollTo(el, block) {
  const boxed = el.getClientRects().length ? el : (el.firstElementChild ?? parentOf(el));
  boxed.scrollIntoView({block, inline: block === 'center' ? 'center' : 'nearest', behavior: 'instant'});
  forget();
}

/** Reports whether as much of el is in view as is worth scrolling for. */
function isInView(el) {
  const [whole, seen, screen] = [rectOf(el), inView(el), screenRect()];
  return seen !== null && seen.width >= Math.min(whole.width, screen.width / 2) - 1 && seen.height >= Math.min(whole.height, screen.height / 2) - 1;
}

/** Says why el does not suit a need, whatever its place, or returns "". */
function unfitness(el, need) {
  if (need.click && isDisabled(el)) return 'is disabled';
  if (need.hover && isInert(el)) return closest(el, (e) => e.inert) ? 'is inert' : `is behind ${phrase(nativeModal(document))}`;
  // A cell or a canvas may open an editor when it is clicked.
  if (need.fill && !isEditable(el) && !['cell', 'gridcell', 'canvas'].includes(roleOf(el))) return el.readOnly || attr(el, 'aria-readonly') === 'true' ? 'is read-only' : 'does not take text';
  return '';
}

/** Says what input at p would land on instead of el. */
function obstacle(el, p) {
  const hit = p && elementAt(p);
  if (!hit) return 'cannot be scrolled into view';
  if (styleOf(el).pointerEvents === 'none') return 'ignores the pointer';
  return `is covered by ${phrase(closest(hit, (e) => isWidget(e) || fitOf(e, 'dialog') === 0 && !contains(e, el)) ?? hit)}`;
}

/**
 * Checks an element for a need. block, if set, forces a scroll to that
 * alignment. The answer has points that reach the element, or a problem.
 */
async function check({id, need, block}) {
  const el = elementOf(id);
  if (!el) return {gone: true};
  const face = faceOf(el) ?? (need.hover ? revealerOf(el) : null);
  const answer = (rest) => ({element: describe(el), ...rest});
  if (!face) return answer({});
  const problem = unfitness(el, need);
  if (problem) return answer({problem});
  if (block || !isInView(face)) scrollTo(face, block || 'center');
  if (block === 'center' && !pointsReaching(el, face).length) scrollClear(face);
  if (!faceOf(el)) return answer({points: pointsReaching(face, face)});
  if (need.hover && !(await holdsStill(face))) return el.isConnected ? answer({problem: 'is moving'}) : {gone: true};
  const points = firstOf(() => pointsReaching(el, face, need), () => (need.hover ? [] : pointsOn(face).slice(0, 1)));
  if (need.hover && !points.length) return answer({problem: obstacle(el, pointsOn(face)[0]), scrollMayHelp: true});
  return answer({points: points.length ? points : [centreOf(rectOf(face))]});
}

/** Returns the matrix [a, b, c, d, e, f] that takes a point in owner's frame to this one. */
function transformOf(owner) {
  let m = new DOMMatrix().scale(owner.currentCSSZoom ?? 1);
  for (let el = owner; el; el = parentOf(el)) {
    const {rotate, scale, transform} = styleOf(el);
    const own = [/^\S+deg$/.test(rotate) && `rotate(${rotate})`, scale !== 'none' && `scale(${scale.split(' ').slice(0, 2)})`, transform !== 'none' && transform];
    m = new DOMMatrix(own.filter(Boolean).join(' ')).multiply(m);
  }
  // However the owner is turned or scaled, its middle is the middle of its bounding box.
  const {paddingLeft, paddingTop} = styleOf(owner);
  const x = owner.clientLeft + parseFloat(paddingLeft) - owner.offsetWidth / 2;
  const y = owner.clientTop + parseFloat(paddingTop) - owner.offsetHeight / 2;
  const middle = centreOf(rectOf(owner));
  return [m.a, m.b, m.c, m.d, middle.x + m.a * x + m.c * y, middle.y + m.b * x + m.d * y];
}

const matrixOf = (owner) => new DOMMatrix(transformOf(owner));
const apply = (matrix, p) => (({x, y}) => ({x, y}))(matrix.transformPoint(p));

/** Carries points from the frame in an owner element to this frame, and keeps those that reach it. */
async function lift({id, points, need}) {
  const owner = elementOf(id);
  if (!owner) return {gone: true};
  if (need.hover && isInert(owner)) return {problem: unfitness(owner, {hover: true})};
  if (need.hover && !(await holdsStill(owner))) return {problem: 'is moving'};
  const lifted = points.map((p) => apply(matrixOf(owner), p));
  const seen = lifted.filter((p) => inView(owner, pixelAt(p)));
  const kept = firstOf(() => seen.filter((p) => elementAt(p) === owner), () => (need.hover ? [] : seen));
  const answer = {transform: transformOf(owner)};
  return kept.length ? {...answer, points: kept} : {...answer, problem: obstacle(owner, seen[0]), scrollMayHelp: true};
}

/** Takes a point from the visual viewport's corner to the client coordinates that the DOM uses. */
const toClient = (p) => ({x: p.x + visualViewport.offsetLeft, y: p.y + visualViewport.offsetTop});

/** Says what keeps input at a point from an element. For a frame's owner, it also carries the point inside. */
function hits({id, point, strict}) {
  const el = elementOf(id);
  if (!el) return {blocker: 'nothing: the element has left the page'};
  const p = toClient(point);
  const hit = elementAt(p);
  const avoidable = () => pointsOn(el).some((other) => reaches(elementAt(other), el, true));
  if (!reaches(hit, el, false) || (strict && !reaches(hit, el, true) && avoidable())) return {blocker: hit ? phrase(hit) : 'nothing: the point is off the screen'};
  return {inner: isFrame(el) ? apply(matrixOf(el).inverse(), p) : point, element: describe(el)};
}
