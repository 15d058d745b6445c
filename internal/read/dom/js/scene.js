// Builds this frame's part of a scene: the elements that a description may refer
// to, and how they stand to each other. Go's resolver says which is meant.

/** How many nodes a frame describes in full, and how many it lists at all. */
const [DESCRIBED, LISTED] = [50, 20000];

/** How far apart, in CSS pixels, two things on different lines may be and still be neighbours. */
const NEARBY = 48;

/** Past this many anchors among as many targets, their neighbours are not worked out. */
const CROWD = 20;

const isInside = (scope) => scope.relation === 'in' || scope.relation === 'of';

/** Describes el for Go. */
function describe(el) {
  return {
    id: handleOf(el), role: roleOf(el) || (isClickable(el) ? 'button' : 'text'), name: clipText(unlessMasked(nameOf(el)), CLIP.name), box: boxOf(placeOf(el)),
    hidden: !faceOf(el), control: isControl(el), editable: isEditable(el), disabled: isDisabled(el), checked: checkedOf(el),
    context: clipText(unlessMasked(contextOf(el)), CLIP.phrase),
  };
}

/** Returns a function that lists the regions which an element lies in. */
function holdersAmong(regions) {
  // Only the regions around an element are asked, or a page of like cards would have each try all the others.
  const byPart = Map.groupBy(regions.flatMap((region) => region.parts.map((part) => ({part, region}))), ({part}) => part);
  return once((el) => {
    const around = lineageOf(el).flatMap((e) => byPart.get(e) ?? []).map(({region}) => region);
    return unique(around).filter((region) => region.has(el));
  });
}

/** Returns tests for what nothing parts from anchor, beside it and over or under it. */
function neighboursOf(anchor) {
  const from = placeOf(anchor);
  const section = closest(anchor, isHeading) && sectionOf(anchor);
  // The next row's button is not this row's, even where this row has none.
  const unit = closest(parentOf(anchor), (el) => isUnit(el) && holdsMore(el, anchor));
  const isForeign = (el) => unit && !contains(unit, el) && closest(el, (e) => parentOf(e) === parentOf(unit) && signatureOf(e) === signatureOf(unit));
  const isTitle = unit && !isControl(anchor) && !isRow(unit) && textOf(unit).startsWith(textOf(anchor)) && rectOf(unit).height > 2 * from.height;
  // Nor is a control next to the line under it, when its own line has text.
  const hasOwnLine = (el) => isControl(el) && !contains(parentOf(el), anchor) && treeOf(parentOf(el)).texts.some((node) =>
    isWorded(node.data) && !closest(parentOf(node), (e) => isControl(e) || e.control) && onOneLine(rangeOf(node).getBoundingClientRect(), placeOf(el)));
  const apart = (el, ...sides) => Math.max(0, -overlap(placeOf(el), from, ...sides));
  const isNearby = (el) => Math.hypot(apart(el, 'left', 'right'), apart(el, 'top', 'bottom')) <= NEARBY;
  return {
    beside: (el) => (onOneLine(placeOf(el), from) ? !isForeign(el) || !holdsControl(unit) : isNearby(el) && (!unit || contains(unit, el)) && !hasOwnLine(el)),
    stacked(el) {
      const isUnder = placeOf(el).top > from.top;
      return isUnder && section ? section.has(el) : apart(el, 'left', 'right') < NEARBY && !(isUnder && isTitle && isForeign(el));
    },
  };
}

/** Collects nodes, each once, in the form that Go takes. */
class Scene {
  nodes = [];
  gaps = [];
  #byKey = new Map();
  #described = 0;

  constructor(need) {
    this.need = need;
  }

  #node(key, rect) {
    if (!this.#byKey.has(key)) {
      this.#byKey.set(key, this.nodes.length);
      this.nodes.push({box: boxOf(rect()), names: {}, fits: {}, in: [], beside: [], stacked: []});
    }
    return this.#byKey.get(key);
  }

  /** Notes an element, and how well it answers to a label and a kind. */
  add({el, fit, like = 0}, {label, kind, looks} = {}) {
    const at = this.#node(el, () => placeOf(el));
    const node = this.nodes[at];
    node.element ??= this.#described++ < DESCRIBED ? describe(el) : {id: handleOf(el), role: roleOf(el), box: node.box, hidden: !faceOf(el), editable: isEditable(el)};
    Object.assign(node, {boxless: !faceOf(el) && isBoxless(el), behind: isBehindModal(el)});
    if (looks) Object.assign(node, {colours: coloursOf(inkOf(faceOf(el) ?? el)), checked: checkedOf(el)});
    if (fit !== undefined) Object.assign(node, {fits: {...node.fits, [kind]: fit}, names: {...node.names, [label]: like % AS_TEXT}});
    return at;
  }

  /** Notes the matches for a thing, and returns the elements that are shown or that the pointer would show. */
  addAll(found, thing) {
    if (found.length > LISTED) this.gaps.push({reason: `more than ${LISTED} elements may be meant`});
    const shown = found.filter(({el}) => faceOf(el));
    const usable = [];
    // The one row under the pointer shows its Edit button, but every row has one.
    const isTwin = (el) => shown.length > 0 && signatureOf(el) === signatureOf(shown[0].el) && closest(el, hasHoverRule) && closest(shown[0].el, hasHoverRule);
    for (const match of [...shown, ...found.filter(({el}) => !faceOf(el))].slice(0, LISTED)) {
      const node = this.nodes[this.add(match, thing)];
      const revealer = this.need.hover && !faceOf(match.el) && revealerOf(match.el);
      if (revealer) Object.assign(node, {latent: !isTwin(match.el), revealed: true, box: boxOf(placeOf(placeOf(match.el).width ? match.el : revealer))});
      if (revealer || faceOf(match.el)) usable.push(match.el);
    }
    return usable;
  }

  /** Notes the regions that a scope may name, and which of the elements lie in each. */
  addRegions(scope, els) {
    const indexes = new Map(regionsFor(scope).map((region) => {
      const face = region.el ?? region.start;
      const at = this.#node(region.el ?? region, () => (face ? placeOf(face) : new DOMRect()));
      Object.assign(this.nodes[at].fits, {[region.kind]: 0});
      if (scope.topic) this.nodes[at].subject = subjectOf(face);
      else Object.assign(this.nodes[at].names, {[scope.label]: 0});
      if (scope.looks && face) this.nodes[at].colours = coloursOf(face);
      this.nodes[at].behind = Boolean(scope.order && face) && isBehindModal(face);
      return [region, at];
    }));
    for (const el of els) this.nodes[this.add({el})].in.push(...holdersFor(scope)(el).map((region) => indexes.get(region)));
  }

  /** Notes the values that a label is the caption of, each beside an anchor of that name. */
  addCaptions(label, values) {
    for (const {el, caption} of values) {
      const at = this.add({el});
      this.nodes[at].stated = {caption, text: clipText(textOf(el), CLIP.text)};
      Object.assign(this.nodes[this.#node({}, () => placeOf(el))], {names: {[label]: 0}, fits: {'': 0}, beside: [at]});
    }
  }

  /** Notes what a scope of position may refer to, and which of the elements are neighbours of each. */
  addAnchors(scope, els) {
    // A checkbox goes by the text beside it, but "the checkbox next to 1042" is not next to itself.
    const named = anchorsFor(scope);
    const borrows = ({el}) => els.includes(el) && !scope.kind && !textOf(el);
    const texts = named.some(borrows) ? holdersOfWhole(scope.label).map((el) => ({el, fit: 0})) : [];
    const anchors = this.addAll(texts.length ? [...named.filter((match) => !borrows(match)), ...texts] : named, scope);
    if (anchors.length > CROWD && els.length > CROWD) return void this.gaps.push({label: scope.label, reason: 'too many things go by that name'});
    for (const anchor of anchors) {
      const node = this.nodes[this.add({el: anchor})];
      for (const [link, test] of Object.entries(neighboursOf(anchor))) {
        node[link].push(...els.filter((el) => el !== anchor && !contains(el, anchor) && test(el)).map((el) => this.add({el})));
      }
    }
  }
}

const holdersFor = memo((scope) => holdersAmong(regionsFor(scope)));

/** Lists {el, fit, like} for what a scope of position, such as "next to", may refer to. */
const anchorsFor = ({label, kind, topic}) => topic ? [] : firstOf(
  () => candidatesOf({label, kind, scopes: []}, () => true).filter(({el}) => faceOf(el)),
  () => (label && !kind ? holdersOfRun(label).map((el) => ({el, fit: 1})) : []),
);

/**
 * Lists what the readings may refer to, or with controls set, places those. frames
 * are the owners of the frames in this one, and framed says that this one lies in
 * a region of its parent, so that a scope may hold for all of it.
 */
function read({readings, main, paraphrased, need, within: withinID, frames, framed, controls, every}) {
  const within = withinID ? elementOf(withinID) : null;
  if (withinID && !within) return {};
  const scene = new Scene(need);
  const owners = frames.map(elementOf).filter(Boolean);
  // A chart elsewhere on the page holds none of a table's rows.
  const bounds = every ? main.scopes.filter((scope) => isInside(scope) && regionsFor(scope).length) : [];
  const matters = (surface) => bounds.every((scope) => holdersFor(scope)(surface).length) && (!every || !within || holds(within, surface));
  const answer = () => ({nodes: scene.nodes, gaps: scene.gaps, surfaces: showsSurfaces(main.kind, matters), ...layoutOfPage()});
  try {
    let seen = false;
    for (const reading of readings) {
      const inside = framed ? [] : reading.scopes.filter(isInside);
      const allowed = (el) => (!within || (el !== within && holds(within, el))) && inside.every((scope) => holdersFor(scope)(el).length);
      const hopeless = !reading.label && inside.some((scope) => !regionsFor(scope).length);
      const found = controls ? controlsOf(controls.tag).filter(allowed).map((el) => ({el, fit: 0})) : hopeless ? [] : candidatesOf(reading, allowed);
      const usable = scene.addAll(found, reading);
      for (const scope of found.length || owners.length || reading.isMain ? reading.scopes : []) {
        if (isInside(scope)) scene.addRegions(scope, [...found.map(({el}) => el), ...owners]);
        else if (reading.kind === STATED && scope === reading.scopes.at(-1)) scene.addCaptions(scope.label, found);
        else scene.addAnchors(scope, usable);
      }
      seen ||= usable.length > 0;
      // The first reading that matches decides, so once one must, the rest are not needed.
      if (usable.length && reading.plain && inside.length === reading.scopes.length) break;
    }
    if (seen) return answer();
    if (readings.some((reading) => reading.pictured) && showsIconButton()) scene.gaps.push({label: main.label, reason: 'an icon may be meant'});
    nearMisses(main).forEach((el) => scene.add({el}));
    return {...answer(), doubt: doubtAbout(main, paraphrased), opaque: opaqueElements().length > 0};
  } finally {
    computed = new WeakMap();
  }
}

const layoutOfPage = () => ({dormant: Boolean(semanticsButton()), viewport: {width: innerWidth, height: innerHeight}, rightToLeft: styleOf(document.body ?? document.documentElement).direction === 'rtl'});
