// Scrolls an element out from under sticky headers, footers and pinned columns.

/** How far apart, in CSS pixels, a scroller is probed for what is pinned over it. */
const PROBE_STEP = 6;

/** Returns the middle of the longest run from start to end that is free, or null. */
function middleOfBand(start, end, isFree) {
  let best = null;
  for (let at = start + 1, from = at; at < end; at += PROBE_STEP) {
    if (!isFree(at)) from = at + PROBE_STEP;
    else if (!best || at - from > best.to - best.from) best = {from, to: at};
  }
  return best && (best.from + best.to) / 2;
}

/** Moves el to the band that nothing pinned covers, in each of its scrollers from the inside out. */
function scrollClear(el) {
  const isFree = (p) => {
    const bar = closest(elementAt(p), isPinned);
    return !bar || contains(bar, el);
  };
  for (let holder = holderOf(el); holder; holder = holderOf(holder)) {
    const isRoot = holder === document.documentElement;
    const view = isRoot ? screenRect() : styleOf(holder).overflow !== 'visible' && inView(holder);
    if (!view) continue;
    const at = centreOf(rectOf(el));
    const y = middleOfBand(view.top, view.bottom, (y) => isFree({x: at.x, y}));
    const x = middleOfBand(view.left, view.right, (x) => isFree({x, y: y ?? at.y}));
    const across = x !== null && !isFree({x: at.x, y: y ?? at.y});
    (isRoot ? window : holder).scrollBy({left: across ? at.x - x : 0, top: y === null ? 0 : at.y - y, behavior: 'instant'});
    forget();
  }
}
