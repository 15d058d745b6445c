// Judges a point that was chosen from pixels: what is drawn there, and whether
// input would reach it.

const SURFACES = 'canvas, img, video, svg, embed, object';

/** Reports whether el's pixels may show things that the DOM does not hold, as an icon's do not. */
const isPicture = (el) => el.matches('canvas, video, embed, object') ||
  (el.matches('img, svg') && outgrowsIcon(el) && !closest(el, isWidget));

/** Lists the elements at p from the top down, through shadow roots. */
function stackAt(p, root = document) {
  return root.elementsFromPoint(p.x, p.y).filter((el) => el.getRootNode() === root)
    .flatMap((el) => (shadowOf(el) ? [...stackAt(p, shadowOf(el)), el] : [el]));
}

const covers = (rect, p) => p.x >= rect.left && p.x <= rect.right && p.y >= rect.top && p.y <= rect.bottom;

/** The opacities over which a background tints what is under it, and hides it. */
const [TINT, OPAQUE] = [0.02, 0.95];

/** Returns how opaque el's own background is, from 0 to 1. */
function paintOf(el) {
  const {backgroundColor, backgroundImage, opacity} = styleOf(el);
  const alpha = /^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(backgroundColor);
  const own = backgroundImage.includes('url(') || !alpha ? 1 : Number(alpha[1] ?? alpha[2]);
  return isTransparent(el) ? 0 : own * Number(opacity);
}

/** Returns the colours of el's background and of its text as they are shown, or null if a picture or a gradient lies under it. */
function coloursOf(el) {
  const layers = [];
  for (let e = el; e && !(layers.length && paintOf(layers[0]) === 1); e = parentOf(e)) layers.unshift(e);
  if (layers.some((e) => styleOf(e).backgroundImage !== 'none')) return null;
  const pixel = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
  const paint = (colour) => {
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    const [r, g, b] = pixel.getImageData(0, 0, 1, 1).data;
    return {r, g, b, valid: true};
  };
  const fill = ['white', ...layers.map((e) => styleOf(e).backgroundColor)].map(paint).at(-1);
  return {fill, ink: paint(styleOf(el).color)};
}

/** Returns the innermost element that holds all of el's text, which is what gives it its colours. */
function inkOf(el) {
  const inner = [...el.children].find((child) => textOf(child) && textOf(child) === textOf(el));
  return inner ? inkOf(inner) : el;
}

const hasTextAt = (el, p) => !isTransparent(el) && styleOf(el).color !== 'rgba(0, 0, 0, 0)' && [...childrenOf(el)].some((node) =>
  isText(node) && node.data.trim() && [...rangeOf(node).getClientRects()].some((r) => covers(r, p)));

/** Reports whether what a person sees at p is el's own, and not something under it. */
const drawsAt = (el, p) => hasTextAt(el, p) || paintOf(el) > OPAQUE || (!isTransparent(el) && (el.matches(SURFACES) || isFrame(el) ||
  el instanceof SVGElement || (isWidget(el) && (textOf(el) !== '' || el.querySelector('svg, img') !== null || el.matches('input, select')))));

/** In areas of a canvas: the least of a veil over it, and the most of its own layer and of its container. */
const [VEIL_AREA, LAYER_AREA, CONTAINER_AREA] = [0.8, 1.2, 2];

/**
 * Reports whether layer belongs to the app that draws on canvas: the two share
 * a container about the size of the canvas, and the layer is not pinned to the
 * screen or marked as a dialog or a loading mask.
 */
function isOwnLayer(layer, canvas) {
  const shared = closest(layer, (el) => contains(el, canvas));
  if (shared === layer) return true;
  const isStray = (el) => styleOf(el).position === 'fixed' || fitOf(el, 'dialog') === 0 || attr(el, 'aria-busy') === 'true' ||
    hinted(el, /\b(backdrop|modal|loading|spinner)\b/);
  if (isPage(shared) || closest(layer, (el) => el === shared || isStray(el)) !== shared) return false;
  const area = (el) => rectOf(el).width * rectOf(el).height;
  // A selection highlight tints a small part; a veil tints it all.
  if (closest(layer, (el) => el === shared || (paintOf(el) > TINT && area(el) > VEIL_AREA * area(canvas))) !== shared) return false;
  return area(shared) <= CONTAINER_AREA * area(canvas) || area(layer) <= LAYER_AREA * area(canvas);
}

function hitTest(point) {
  const p = toClient(point);
  const stack = stackAt(p);
  const [hit] = stack;
  if (!hit) return {outside: true, blocked: 'the point is off the screen'};
  if (isFrame(hit)) return {frame: handleOf(hit), inner: apply(matrixOf(hit).inverse(), p)};

  // Hit testing skips what is inert or ignores the pointer, but a person still sees it.
  const isAt = (el) => covers(rectOf(el), p) && isShown(el) && inView(el, pixelAt(p));
  const top = stack.find((el) => drawsAt(el, p)) ?? stack.at(-1);
  const skipped = (el) => !stack.includes(el) && isAt(el) && contains(top, el);
  const canvases = selectAll('canvas').filter(isAt);
  const seen = selectAll('button, input, select, textarea, a[href], [role]').findLast((el) => isWidget(el) && skipped(el)) ??
    (top.matches(SURFACES) ? top : (canvases.findLast(skipped) ?? top));

  // An app's root takes the focus for its canvas, and is no control of its own.
  const isRoot = (el) => canvases.some((canvas) => el !== canvas && contains(el, canvas));
  const control = closest(seen, (el) => (isControl(el) && !isRoot(el)) || el.control);
  const target = control?.control ?? control;
  const isDrawing = seen.matches(SURFACES) || (seen instanceof SVGElement && !hasTextAt(seen, p)) || styleOf(seen).backgroundImage.includes('url(');
  const isIcon = target !== null && isWidget(target) && seen.localName !== 'canvas' && nameOf(target) !== '';
  const element = isDrawing && !isIcon ? null : (target ?? (hasTextAt(seen, p) ? seen : null));
  return {
    surface: element === null, canvas: canvases.length > 0, picture: isPicture(seen.closest('svg') ?? seen), element: element && describe(element), top: {id: handleOf(hit)},
    blocked: blockage(hit, seen, target, canvases),
  };
}

/** Says why input that lands on hit would not reach seen, whose control is target, or returns "". canvases are those at that point. */
function blockage(hit, seen, target, canvases) {
  const modal = nativeModal(document);
  if (modal && hit === modal && seen !== modal) return `it is behind ${phrase(modal)}`;
  if (isDisabled(target ?? seen) && seen.localName !== 'canvas') return `${phrase(target ?? seen)} is disabled`;
  if (isInert(seen) && !isPage(seen)) return `${phrase(seen)} is inert`;
  if (target && styleOf(target).pointerEvents === 'none' && !reaches(hit, target)) return `${phrase(target)} ignores the pointer`;
  if (hit === seen || (target && reaches(hit, target))) return '';
  const layers = seen.localName === 'canvas' ? [seen, ...canvases] : [seen];
  if (seen.matches(SURFACES) ? layers.some((layer) => isOwnLayer(hit, layer)) : contains(seen, hit) && !isLayer(hit, seen)) return '';
  return `it is covered by ${phrase(hit)}`;
}

/** The least share of the screen that a layer over the page fills. */
const LAYER_SHARE = 0.9;

/** Reports whether hit floats over holder's content, as against being part of it. */
function isLayer(hit, holder) {
  const floating = closest(hit, (el) => el === holder || isFloating(el));
  return floating !== holder && paintOf(floating) > TINT && fillsScreen(floating, LAYER_SHARE);
}
