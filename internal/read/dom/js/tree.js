// Lists all that this frame shows, whatever the description: controls, text and
// what holds them. Go joins the frames, and adds what is drawn.

/** How many characters of a text, and how many options of a list, are told. */
const [MOST_TOLD, MOST_OPTIONS] = [200, 50];

const LANDMARKS = words('banner contentinfo');
const isInline = (el) => /^(inline|contents)/.test(styleOf(el).display);
const hasOwnText = (el) => [...childrenOf(el)].some((node) => isText(node) && node.data.trim());
const isTooMuch = (el) => textLength(el) > MOST_TOLD || el.querySelector('canvas, table, iframe') !== null;

/** Reports whether el is a control of its own. A scrolling pane or an app's root takes the focus, and is none. */
const isListedControl = (el) => isControl(el) && !el.closest('select option, datalist') &&
  (isWidget(el) || (!isContainer(el) && !isCell(el) && !isTooMuch(el))) && controlOf(el) === el;

/** Returns the heading that el's text starts with, or "". */
function leadingHeadingOf(el) {
  const heading = el.querySelector(HEADINGS);
  const first = heading && treeOf(el).texts.find((node) => isWorded(node.data) && isShown(parentOf(node)));
  return first && contains(heading, parentOf(first)) ? textOf(heading) : '';
}

const surfacesOf = memo(() => new Set(drawingSurfaces()));

/** The boxes that a person takes for a dropdown or an editor. What they show is told as that field's value. */
const shellsOf = memo((top) => new Set(unique(selectAll(FIELDS, top).map(shellOf))));

/** Returns what part el plays in the list, or "". Told says that its text is in the label of an element around it. */
function partOf(el, told) {
  if (!isWidget(el) && closest(el, (e) => shellsOf(document).has(e))) return '';
  if (isListedControl(el)) return faceOf(el) || revealerOf(el) ? 'control' : '';
  if (isFrame(el) || surfacesOf().has(el)) return isShown(el) ? 'holder' : '';
  if (told) return '';
  let part = '';
  if (isHeading(el)) part = 'whole';
  else if (isCell(el) && !isTooMuch(el)) part = 'cell';
  else if (roleOf(el) === 'img') part = givenNameOf(el) ? 'whole' : '';
  else if (hasOwnText(el) && !el.matches('canvas, select, textarea') && isSeen(el)) part = 'text';
  else if (isContainer(el) || LANDMARKS.has(roleOf(el)) || (!isPage(el) && isBoxed(el) && leadingHeadingOf(el))) part = 'holder';
  return part && isShown(el) ? part : '';
}

/** Lists {el, part, parent} for this frame, parents first. */
function twigsOfPage() {
  const twigs = [];
  const visit = (el, parent, told) => {
    if (UNRENDERED.has(el.localName)) return;
    if (told === 'line' && !isInline(el)) told = false;
    told ||= Boolean(el.control && faceOf(namedBy(el))); // a label is told as its field's name
    const part = partOf(el, told);
    if (part) twigs.push(parent = {el, part, parent});
    if (el.matches('canvas, select')) return;
    // A text speaks only for what is on its own lines.
    const inner = ['control', 'whole', 'cell'].includes(part) || told || (part === 'text' && 'line');
    for (const child of childrenOf(el)) {
      if (isElement(child)) visit(child, parent, inner);
    }
  };
  visit(document.body ?? document.documentElement, null, false);
  return twigs;
}

function labelOfPart(el, part) {
  switch (part) {
    case 'holder':
      return givenNameOf(el) || attr(el, 'title') || (isRow(el) || roleOf(el) === 'main' ? '' : leadingHeadingOf(el));
    case 'cell':
      return gather(el, (e) => isSeen(e) && !isTransparent(e) && !isListedControl(e)) || (holdsControl(el) ? '' : nameOf(el) || spokenTextOf(el));
    case 'text':
      return gather(el, (e) => isSeen(e) && isInline(e) && (roleOf(e) === 'link' || !isListedControl(e)));
  }
  // A built dropdown is often named by its choice, which changes.
  if (isField(el) && nameOf(el) === shownValueOf(el)) return labelsOf(el).map(textOf).join(' ') || captionOf(el) || nameOf(el);
  const holdsPeers = roleOf(el) === 'treeitem' && el.querySelector('[role=treeitem]');
  return (holdsPeers && !givenNameOf(el) && ownTextOf(el)) || nameOf(el);
}

/** Returns what a field holds. A built dropdown shows that as text. */
function shownValueOf(el) {
  const isBuilt = roleOf(el) === 'combobox' && el.localName !== 'select';
  return valueOf(el) || (isBuilt ? textOf(shellOf(el) ?? el) : '');
}

/** Reports whether the layer that fills the screen belongs to a dialog, as an app's own canvas does not. Without one, aria-modal blocks nothing. */
const isVeiled = memo((top) => {
  const layer = backdropOf(top);
  if (!layer || layer.localName === 'canvas') return false;
  return paintOf(layer) > TINT || veil(top).matches('[aria-modal=true], :has([role=dialog], [role=alertdialog])');
});

/** Reports whether a modal dialog keeps el from the pointer, or, unless el only holds others, something opaque lies over its middle. */
function isCovered(el, isHolder) {
  const face = faceOf(el);
  const shown = face && inView(face);
  const stack = shown ? stackAt(centreOf(shown)) : [];
  if (isInert(el)) return true;
  if (reaches(stack[0], el)) return false;
  const over = isHolder ? [] : stack.slice(0, Math.max(stack.indexOf(face), 0));
  return (isVeiled(document) && isBehindModal(el)) || over.some((e) => paintOf(e) > OPAQUE && !contains(face, e));
}

const isOffscreen = (el) => !inView(faceOf(el) ?? revealerOf(el) ?? el);

/** Returns what a person takes for el: the label that is drawn around a transparent input, its shell or its face. */
function extentOf(el) {
  const label = el.localName === 'input' && styleOf(el).opacity === '0' && labelsOf(el).find((e) => contains(e, el) && isShown(e));
  return rectOf(label || shellOf(el) || faceOf(el) || el);
}

/** The most text that a record has. More is a part of the page. */
const LONGEST_RECORD = 2000;

/** Returns what a holder says, apart from the labels of its controls. A row also says what its fields hold. */
const sayingOf = memo((holder) => {
  const values = isUnit(holder) ? treeOf(holder).elements.filter((e) => isEditable(e) && !isPassword(e)) : [];
  const text = gather(holder, (e) => isSeen(e) && (roleOf(e) === 'link' || !isWidget(e)));
  return {text, values};
});

const titlesOf = memo((top) => [location.href, ...selectAll('h1', top).filter(isShown).map(textOf)].join(' '));

/**
 * Returns a number that changes once el stands for another record: a list may
 * give an element to the next row, and a page to the next customer. What times matches is left out.
 */
function recordOf(el, times) {
  const wordsAround = (holder) => {
    const {text, values} = sayingOf(holder);
    return tidy([text === textOf(el) ? '' : text, ...values.filter((field) => field !== el).map(valueOf)].join(' '));
  };
  const isLarge = (holder) => textLength(holder) > LONGEST_RECORD;
  const holder = closest(parentOf(el), isRow) ?? closest(parentOf(el), (e) => isLarge(e) || wordsAround(e));
  const around = holder && !isLarge(holder) ? wordsAround(holder) : '';
  return hashOf([titlesOf(document), titleOver(parentOf(el)), around].join(' ').replace(times, ''));
}

const hashOf = (text) => [...text].reduce((sum, c) => (Math.imul(sum, 31) + c.codePointAt(0)) | 0, 0);

/** Returns the nearest element, el included, that moves apart from what is around it when something scrolls. */
const carrierOf = memo((el) => {
  const scrolls = () => clips(el) && (el.scrollHeight > el.clientHeight || el.scrollWidth > el.clientWidth);
  return isPage(el) || isPinned(el) || scrolls() ? el : carrierOf(parentOf(el));
});

function portrayTwig({el, part}, times) {
  const secret = isMasked(el) || isPassword(el);
  const tell = (text) => clipText(unlessMasked(text), MOST_TOLD);
  const isControlled = part === 'control';
  const list = isControlled && !secret ? (replacedBy(el) ?? el) : null;
  const state = (name) => attr(el, `aria-${name}`) === 'true';
  return {
    element: {...describe(el), box: boxOf(extentOf(el))}, part, label: secret && !isField(el) ? '' : tell(labelOfPart(el, part)), secret,
    value: isControlled && !secret ? tell(shownValueOf(el)) : '',
    filled: isEditable(el) && (el.value ?? el.textContent) !== '',
    options: list?.localName === 'select' ? [...list.options].slice(0, MOST_OPTIONS).map((option) => tell(option.label)) : null,
    selected: state('selected') || !['', 'false'].includes(attr(el, 'aria-current')), expanded: state('expanded'),
    behind: isCovered(el, part === 'holder'), offscreen: isOffscreen(el),
    record: recordOf(el, times), carrier: handleOf(carrierOf(el)),
  };
}

/** Lists the places in view whose pixels may show what the DOM does not hold. */
const surfaceBoxes = () => selectAll(SURFACES).filter((el) => isPicture(el) && isShown(el)).map((el) => inView(el)).filter(Boolean).map(boxOf);

/** Describes what the frame shows. Past the limit, what is out of view is left out first. */
function tree({limit, times}) {
  const clocks = new RegExp(times, 'g');
  try {
    const invalid = complaintAbout(masks);
    if (invalid) return {invalid};
    const all = twigsOfPage();
    const ranked = all.length > limit ? Map.groupBy(all, ({el}) => isOffscreen(el)) : new Map([[false, all]]);
    const kept = new Set([...ranked.get(false) ?? [], ...ranked.get(true) ?? []].slice(0, limit));
    const indexes = new Map(all.filter((twig) => kept.has(twig)).map((twig, i) => [twig, i]));
    const holderIndex = (twig) => (twig ? (indexes.get(twig) ?? holderIndex(twig.parent)) : -1);
    return {
      twigs: [...indexes.keys()].map((twig) => ({...portrayTwig(twig, clocks), parent: holderIndex(twig.parent)})),
      omitted: all.length - kept.size, surfaces: surfaceBoxes(), opaque: opaqueElements().length > 0, ...layoutOfPage(),
    };
  } finally {
    computed = new WeakMap();
  }
}
