// Whether an element can be seen, where it is, and what hovering would reveal.

const rectOf = memo((el) => (styleOf(el).display === 'contents' ? contentRect(el) : el.getBoundingClientRect()));

function contentRect(el) {
  const rects = [...childrenOf(el)].map((node) => (isElement(node) ? rectOf(node) : rangeOf(node).getBoundingClientRect()));
  const drawn = rects.filter((r) => r.width > 0);
  if (!drawn.length) return new DOMRect();
  const edge = (pick, side) => drawn.reduce((v, r) => pick(v, r[side]), drawn[0][side]);
  const [x, y] = [edge(Math.min, 'left'), edge(Math.min, 'top')];
  return new DOMRect(x, y, edge(Math.max, 'right') - x, edge(Math.max, 'bottom') - y);
}

function rangeOf(node) {
  const range = new Range();
  range.selectNodeContents(node);
  return range;
}

function intersect(a, b) {
  const [x, y] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [w, h] = [Math.min(a.right, b.right) - x, Math.min(a.bottom, b.bottom) - y];
  return w > 0 && h > 0 ? new DOMRect(x, y, w, h) : null;
}

const centreOf = (r) => ({x: r.x + r.width / 2, y: r.y + r.height / 2});
const boxOf = (r) => ({x: r.x, y: r.y, w: r.width, h: r.height});

/** The part of the document that is on screen; pinch zoom makes it smaller. */
const screenRect = () => new DOMRect(visualViewport.offsetLeft, visualViewport.offsetTop, visualViewport.width, visualViewport.height);

const pixelAt = (p) => new DOMRect(p.x - 0.5, p.y - 0.5, 1, 1);

const isFloating = (el) => ['fixed', 'absolute'].includes(styleOf(el).position);
const isPinned = (el) => ['fixed', 'sticky'].includes(styleOf(el).position);

/** Reports whether el fills a share of the screen's width and of its height. */
const fillsScreen = (el, share) => rectOf(el).width >= share * innerWidth && rectOf(el).height >= share * innerHeight;

const clips = (el) => !isPage(el) && styleOf(el).overflow !== 'visible' && !['inline', 'contents'].includes(styleOf(el).display);

/** Returns the nearest ancestor whose overflow can cut el off. */
function holderOf(el) {
  const {position} = styleOf(el);
  if (position === 'fixed') return null;
  if (position !== 'absolute') return parentOf(el);
  return closest(parentOf(el), (e) => styleOf(e).position !== 'static' || styleOf(e).transform !== 'none');
}

/** An offset, in CSS pixels, that pages use to keep an element for screen readers alone. */
const FAR_OFF = -999;

/** Reports whether el is put where no scrolling brings it: collapsed, clipped or off the page. */
const isTuckedAway = memo((el) => {
  if (!el || isPage(el)) return false;
  const {position, clip, clipPath, left, top} = styleOf(el);
  if (clips(el) && (rectOf(el).width <= 1 || rectOf(el).height <= 1)) return true;
  if (/^inset\((50|100)%\)/.test(clipPath)) return true;
  if (position === 'absolute' || position === 'fixed') {
    const r = rectOf(el);
    if (/^rect\([01]px, [01]px, [01]px, [01]px\)/.test(clip)) return true;
    if ((parseFloat(left) <= FAR_OFF && r.right <= 0) || (parseFloat(top) <= FAR_OFF && r.bottom + scrollY <= 0)) return true;
    if (el.offsetParent === document.body && (r.bottom + scrollY < 0 || (r.right + scrollX < 0 && styleOf(el).direction === 'ltr'))) return true;
    const drawer = position === 'fixed' && !el.offsetParent && r.width > 0 && r.height > 0;
    if (drawer && !intersect(r, new DOMRect(0, 0, innerWidth, innerHeight))) return true;
  }
  return isTuckedAway(holderOf(el));
});

/** Reports whether el takes up room that can be scrolled to, even if it is transparent. */
const isLaidOut = memo((el) => {
  const boxed = closest(el, (e) => styleOf(e).display !== 'contents');
  if (!boxed.checkVisibility() || styleOf(el).visibility !== 'visible') return false;
  const r = rectOf(el).height > 0 || clips(el) ? rectOf(el) : contentRect(el);
  return r.width > 1 && r.height > 1 && !isTuckedAway(el);
});

const isTransparent = memo((el) => el !== null && (styleOf(el).opacity === '0' || isTransparent(parentOf(el))));

/** Reports whether el is a native field that the pointer passes through, as one is that only keeps a widget's value. */
const isPassedThrough = (el) => el.matches('select, input[type=text i], input:not([type])') && styleOf(el).pointerEvents === 'none';

/** Reports whether el can be seen. A transparent input counts if it takes the pointer: it lies over its styled stand-in. */
const isShown = (el) => isLaidOut(el) && !isTransparent(el.matches('input, select') && !isPassedThrough(el) ? parentOf(el) : el);

/** Returns what a person sees of el: itself, its shell, the label of a hidden input, the open native list that it is in, or null. */
const faceOf = memo((el) => {
  const shell = shellOf(el);
  if (isShown(el)) return shell && isCaret(el) ? shell : el;
  if (shell || openListOf(el)) return shell ?? openListOf(el);
  return (el.matches('input:is([type=checkbox i], [type=radio i], [type=file i])') && labelsOf(el).find(isShown)) || null;
});

/** Returns where el is, or where its face is. */
const placeOf = (el) => rectOf(faceOf(el) ?? el);

/** Reports whether el is accessible content of a canvas, which has no box of its own. */
function isBoxless(el) {
  const canvas = parentOf(el)?.closest('canvas');
  return Boolean(canvas) && isShown(canvas) && !el.closest('[hidden]');
}

/** Returns the part of el that its scrollers and the screen leave in view, or null. */
function inView(el, rect = rectOf(el)) {
  for (let e = holderOf(el); e && rect; e = holderOf(e)) {
    if (clips(e)) rect = intersect(rect, rectOf(e));
  }
  return rect && intersect(rect, screenRect());
}

/** Lists the selectors, without their :hover, of the rules that show something on hover. */
const revealingSelectors = memo((root) => {
  const found = [];
  const visit = (rules, outer) => {
    for (const rule of rules) {
      const own = rule.selectorText;
      const selector = own ? own.replaceAll('&', `:is(${outer})`) : outer;
      const {display, visibility, opacity} = selector.includes(':hover') ? (rule.style ?? {}) : {};
      if ((display && display !== 'none') || visibility === 'visible' || (opacity && opacity !== '0')) {
        found.push(selector.replace(/(?<!\\):hover/g, ':is(*)'));
      }
      if (rule.cssRules) visit(rule.cssRules, selector);
    }
  };
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
    try {
      visit(sheet.cssRules, '');
    } catch {
      // A sheet from another origin cannot be read.
    }
  }
  return found;
});

const hasHoverRule = (el) => revealingSelectors(el.getRootNode()).some((selector) => CSS.supports(`selector(:is(${selector}))`) && el.matches(`:is(${selector})`));

/** The height, in CSS pixels, from which a row or a card is a part of the page, which hovering does not change. */
const TALLEST_UNIT = 400;

/** Returns the visible element that, when hovered, may reveal the hidden control el, or null. */
function revealerOf(el) {
  if (!isControl(el)) return null;
  const shown = closest(el, isShown);
  if (!shown || isPage(shown)) return null;
  if (closest(el, (e) => e === shown || hasHoverRule(e)) !== shown) return shown;
  // A script may do the same, in a row or card that keeps the room for it.
  const unit = rectOf(el).width > 1 && !isTuckedAway(el) && closest(shown, isUnit);
  return unit && rectOf(unit).height < TALLEST_UNIT && intersect(rectOf(unit), rectOf(el)) ? shown : null;
}

/** The size, in CSS pixels, from which an image is no icon. */
const SMALLEST_PICTURE = {width: 100, height: 50};

const outgrowsIcon = (el) => rectOf(el).width >= SMALLEST_PICTURE.width && rectOf(el).height >= SMALLEST_PICTURE.height;

/** Reports whether the page shows pixels that may hold a kind of thing that the DOM does not. */
function showsSurfaces(kind, matters = () => true) {
  return selectAll('canvas, video, embed, object').some((el) => isShown(el) && matters(el)) ||
    kind !== 'progress' && selectAll('img, svg, [style*="url("]').some((el) => outgrowsIcon(el) && isShown(el) && matters(el));
}
