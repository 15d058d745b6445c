// The names that an element goes by, and which elements may go by a label.

const ICON_FONT = /material (icons|symbols)|awesome|icon/i;
const ORNAMENT = /\b(badge|count|counter|shortcut|hotkey)\b/;

/**
 * Joins the rendered text under el. enter decides for each descendant: true to
 * read it, false to skip it, or a string that stands for it. Hidden text is
 * left out, unless el is hidden itself.
 */
function gather(el, enter, before = () => '', after = () => '') {
  const hiddenToo = styleOf(el).visibility !== 'visible';
  const read = (parent) => {
    let text = before(parent);
    for (const node of childrenOf(parent)) {
      if (isText(node)) text += node.data;
      if (!isElement(node) || UNRENDERED.has(node.localName)) continue;
      const {display, visibility} = styleOf(node);
      if (display === 'none' || (visibility !== 'visible' && !hiddenToo)) continue;
      const verdict = node.matches('select, textarea, iframe, canvas, desc, title') ? ' ' : enter(node);
      const gap = (display === 'inline' || display === 'contents') && node.localName !== 'br' && node.localName !== 'tspan' ? '' : ' ';
      if (verdict === true) text += gap + read(node) + gap;
      else text += ` ${verdict || ''} `;
    }
    return text + after(parent);
  };
  return tidy(read(el).replace(/\p{Co}/gu, ' '));
}

const isGlyph = (el) => !el.firstElementChild && ICON_FONT.test(styleOf(el).fontFamily.split(',')[0]);
const isSeen = (el) => !isGlyph(el) && !(styleOf(el).position === 'absolute' && rectOf(el).width === 1);

/** The text that a person sees on el. */
const textOf = memo((el) => (el.matches('select, textarea, iframe, canvas') ? '' : gather(el, isSeen)));

/** The text of el without its badges, shortcuts and the controls and lists that it holds. */
const ownTextOf = (el) => (isField(el) || isContainer(el) && roleOf(el) !== 'listitem' ? '' : gather(el, (e) =>
  isSeen(e) && e.localName !== 'kbd' && !hinted(e, ORNAMENT) && !isContainer(e) && (!isWidget(e) || roleOf(e) === 'link')));

const generated = (pseudo) => (el) => /^"(.*)"$/.exec(getComputedStyle(el, pseudo).content)?.[1] ?? '';

const altOf = (el) => attr(el, 'aria-label') || attr(el, 'alt') ||
  (el instanceof SVGElement ? (el.querySelector(':scope > title')?.textContent ?? '') : '');

/** The name from content, as the accessibility tree computes it. */
const spokenTextOf = (el) => gather(
  el, (e) => attr(e, 'aria-hidden') !== 'true' && !isGlyph(e) && (altOf(e) || true), generated('::before'), generated('::after'));

/** Maps each labelled control to its labels. HTMLElement.labels would search the page for every control. */
const labelIndex = memo((root) => Map.groupBy(root.querySelectorAll('label'), (label) => label.control));
const tiedLabelsOf = (el) => labelIndex(el.getRootNode()).get(el) ?? [];

/** Lists el's labels. A stand-in has those of the field that it replaces. */
const labelsOf = (el) => (replacedBy(el) ? tiedLabelsOf(replacedBy(el)).filter(isShown) : tiedLabelsOf(el));

const FIELDS = 'input:not([type=hidden i]), select, textarea, [contenteditable], [role=textbox], [role=combobox], ' +
  '[role=checkbox], [role=switch], [role=radio], [role=slider], [role=spinbutton]';

/** How many levels above a field its caption may be. */
const CAPTION_DEPTH = 4;

/** Reports whether a heading is the caption of a large or built field: the only one under it, or the only one with no name. */
function isHeadedAlone(field, heading) {
  if (!field.matches(`${EDITORS}, ${SLIDERS}, ${DROPDOWNS}`)) return false;
  const isNamed = (el) => givenNameOf(el) || placeholderOf(el);
  const isUnder = (el) => headedBy(heading)?.has(el) && placeOf(el).top >= rectOf(heading).top;
  const rivals = selectAll(FIELDS).filter((other) => isUnder(other) && isRival(other, field));
  return !rivals.length || (!isNamed(field) && rivals.every(isNamed));
}

/** Reports whether other is a field of its own, which a caption near field may be meant for. */
const isRival = (other, field) => !contains(bodyOf(field), other) && !contains(other, field) && Boolean(faceOf(other)) &&
  attr(other, 'aria-hidden') !== 'true' && !(field.isContentEditable && closest(other, (e) => !contains(e, field) && isFurniture(e)));

/** Returns the text beside a field that nothing ties to it: after a checkbox, before any other. */
const captionOf = memo((field) => {
  const sides = checkedOf(field) === null ? ['previousSibling'] : ['nextSibling', 'previousSibling'];
  const holdsRival = (el) => el.matches(FIELDS) && isRival(el, field) || el.querySelectorAll(FIELDS).values().some((other) => isRival(other, field));
  const isPart = (el) => el === replacedBy(field) || field.isContentEditable && isFurniture(el);
  for (let el = bodyOf(field), depth = 0; el && !isPage(el) && depth < CAPTION_DEPTH; el = parentOf(el), depth++) {
    for (const side of sides) {
      for (let node = el[side]; node; node = node[side]) {
        if (isElement(node) && isPart(node)) continue;
        if (isElement(node) && (node.matches(FIELDS) || node.querySelector(FIELDS) || node.control || isWidget(node))) break;
        const text = isText(node) ? tidy(node.data) : isElement(node) && isShown(node) ? textOf(node) : '';
        if (isWorded(text)) return isElement(node) && isHeading(node) && !isHeadedAlone(field, node) ? '' : text;
      }
    }
    if (holdsRival(parentOf(el))) break;
  }
  return '';
});

/** Returns the name that the author gave to el, as against its content. */
function givenNameOf(el) {
  const named = referred(el, 'aria-labelledby').map((e) => altOf(e) || spokenTextOf(e)).join(' ');
  const value = el.localName === 'input' && roleOf(el) === 'button' && el.type !== 'file' && el.type !== 'color' &&
    (el.value || {submit: 'Submit', reset: 'Reset'}[el.type]);
  const title = el.matches('fieldset, table, figure, details') && el.querySelector(':scope > :is(legend, caption, figcaption, summary)');
  return tidy(named || altOf(el) || computed.get(el)?.name || labelsOf(el).map(spokenTextOf).join(' ') || value || (title ? textOf(title) : ''));
}

const isNamedByContent = (el) => !['textbox', 'searchbox', 'listbox', 'frame', 'canvas'].includes(roleOf(el)) && el.localName !== 'select';
const placeholderOf = (el) => attr(el, 'placeholder') || attr(el, 'aria-placeholder') || attr(el, 'data-placeholder') || hintOver(el);

/** Where tooltip libraries keep their text. */
const TOOLTIPS = ['data-tip', 'data-tips', 'data-tooltip', 'data-tooltip-content', 'data-tippy-content', 'data-original-title', 'data-bs-title', 'data-bs-original-title'];

/** What the pointer would be told of el. Only a control with no text goes by a library's tooltip. */
const tooltipOf = (el) => attr(el, 'title') || (TOOLTIPS.map((name) => attr(el, name)).find((text) => text && isControl(el) && !textOf(el)) ?? '');

/** The name by which messages and outlines call el. */
const nameOf = memo((el) => givenNameOf(el) || (isNamedByContent(el) && (isWidget(el) ? spokenTextOf(el) : textOf(el))) ||
  placeholderOf(el) || tooltipOf(el) || (isField(el) ? captionOf(el) : ''));

const REQUIRED_MARK = /\s*[(（](required|optional|必填|选填|可选)[)）][\s:：*]*$/i;

/** What a placeholder asks for: "Enter your email" for the email, and "Search products…" for a search. */
const askedBy = (el) => /^(search|filter)\b|^(搜索|筛选)/i.exec(placeholderOf(el))?.[0] ??
  placeholderOf(el).replace(/^(please )?(enter|type|choose|select)( your| an?| the)? |^请(输入|填写|选择)(你的|您的)?/i, '');

/** The most characters that are read for a name. A table is not worth reading. */
const LONGEST_READ = 5000;

/** Returns how well el goes by label: 0 by its name or text, 1 by a lesser name, 2 by its choice or what it asks for, else -1. */
function likeness(el, label) {
  const is = (name) => Boolean(name) && (fold(name) === label || fold(name.replace(REQUIRED_MARK, '')) === label);
  if (!isWidget(el) && textLength(el) > LONGEST_READ) return is(givenNameOf(el)) ? 0 : is(attr(el, 'title')) ? 1 : -1;
  const content = isNamedByContent(el);
  if (is(givenNameOf(el)) || (content && is(textOf(el))) || is(nameOf(el))) return 0;
  const around = (e) => gather(e, (part) => isSeen(part) && part !== bodyOf(el));
  if (labelsOf(el).some((e) => is(textOf(e)) || is(ownTextOf(e)) || is(around(e)))) return 0;
  if (is(placeholderOf(el)) || is(tooltipOf(el)) || (content && is(ownTextOf(el)))) return 1;
  if (el.localName === 'select' && is(valueOf(el))) return 1;
  if (isField(el) && groupsOf(el).some((group) => is(givenNameOf(group)))) return 1;
  if (replacedBy(el) && is(attr(replacedBy(el), 'aria-label'))) return 1;
  if (el.matches(DROPDOWNS) && shellOf(el) && is(textOf(shellOf(el)))) return 2;
  if (el.localName === 'input' && roleOf(el) === 'button' && is(el.value)) return 0;
  if (placeholderOf(el) && is(askedBy(el))) return 2;
  return (isField(el) || isFileInput(el)) && !labelsOf(el).length && is(captionOf(el)) ? 1 : -1;
}

const NAMING = ['aria-label', 'alt', 'title', 'placeholder', 'aria-placeholder', 'data-placeholder', ...TOOLTIPS];

/** Reduces text to its letters and digits, or failing those its symbols. Texts that fold alike share a key. */
const keyOf = memo((text) => {
  if (/^[ -%'-~\s]*$/.test(text) && /\w/.test(text)) return text.replace(/[\W_]+/g, '').toLowerCase();
  const folded = fold(text);
  return folded.replace(/[^\p{L}\p{N}]+/gu, '') || folded;
});

/** Lists each piece of text on the page, as its key and the element that carries it. */
const piecesOf = memo((top) => {
  const pieces = [];
  const add = (text, el) => {
    const key = text && text.trim() && keyOf(text);
    if (key && el && !UNRENDERED.has(el.localName)) pieces.push({key, el});
  };
  for (const node of treeOf(top).texts) add(node.data, parentOf(node));
  for (const el of selectAll(NAMING.map((name) => `[${name}]`).join(), top)) {
    for (const name of NAMING) add(el.getAttribute(name), el);
  }
  for (const el of selectAll('input', top)) add(roleOf(el) === 'button' ? el.value || el.type : '', el);
  for (const el of selectAll(':is(button, a, [role]):empty', top)) add(spokenTextOf(el), el);
  for (const el of treeOf(top).elements) add(computed.get(el)?.name, el);
  return pieces;
});

/** Lists the elements with a piece of text that holds label or that label starts with. It reads no styles. */
const seedsOf = memo((label) => {
  const key = keyOf(label);
  const pieces = piecesOf(document);
  // A thousand Edit buttons start "Edit in the row of …", but nothing on the page goes on from there.
  const goesOn = (rest) => pieces.some((piece) => rest.startsWith(piece.key) || piece.key.startsWith(rest));
  const starts = [...new Set(pieces.map((piece) => piece.key))].filter((start) => key.startsWith(start));
  const good = new Set(starts.filter((start) => goesOn(key.slice(start.length)) || goesOn(key.slice(start.length).replace(/^and/, ''))));
  return unique(pieces.filter((piece) => good.has(piece.key) || piece.key.includes(key)).map((piece) => piece.el));
});

/** Maps an element to those that name it in their aria-labelledby. */
const referrerIndex = memo((top) => Map.groupBy(
  selectAll('[aria-labelledby]', top).flatMap((el) => referred(el, 'aria-labelledby').map((source) => ({el, source}))),
  (link) => link.source));

const textLength = memo((el) => el.textContent.replace(/\s+/g, '').length);

/** How many characters a name may have beside its label, for icon ligatures, badges and hidden text. */
const ORNAMENT_ROOM = 24;

/** How many levels above its text an element may be and go by it. */
const NAME_DEPTH = 10;

/** Lists, generously, the elements that may go by label. likeness decides. */
const shortlist = memo((label) => {
  const found = new Set();
  const room = 2 * label.length + ORNAMENT_ROOM;
  for (const seed of seedsOf(label)) {
    let near = true;
    for (let el = seed, depth = 0; el && !isPage(el) && depth < NAME_DEPTH; el = parentOf(el), depth++) {
      if (found.has(el) && depth > 0) break;
      // The first ancestor with too much text may still be named by a legend, or hold a captioned field.
      if (near || isWidget(el)) found.add(el);
      if (el.control) found.add(namedBy(el));
      if (depth === 0 && standInOf(el)) found.add(standInOf(el));
      for (const link of referrerIndex(document).get(el) ?? []) found.add(link.el);
      if (near) fieldsBeside(el).forEach((field) => found.add(field));
      near &&= textLength(el) <= room;
    }
    if (isPage(seed)) fieldsBeside(seed).forEach((field) => found.add(field));
  }
  return [...found];
});

/** The most fields, hidden ones included, that one widget is built from. */
const MOST_PARTS = 12;

/** Lists the fields of the widget that el may be. */
const partsOf = memo((el) => (fieldHolders(document).has(el) ? [el, ...el.querySelectorAll(FIELDS).values().take(MOST_PARTS)] : [])
  .filter((part) => part.matches(FIELDS) || isBareDropdown(part)));

/** Lists the fields that el, or a text node in it, could be the caption of. */
function fieldsBeside(el) {
  if (!fieldHolders(document).has(parentOf(el))) return [];
  const own = [...el.children].filter((child) => child.matches(FIELDS));
  // A toolbar, or the native field that it replaces, may come before a widget.
  const next = el.nextElementSibling;
  const built = unique([el, next, next?.nextElementSibling, next?.nextElementSibling?.nextElementSibling]).flatMap(partsOf);
  const beside = ['nextElementSibling', 'previousElementSibling'].map((side) => {
    let other = el[side];
    while (other && !fieldHolders(document).has(other) && !isWorded(other.textContent)) other = other[side];
    return fieldHolders(document).get(other);
  });
  return unique([...own, ...beside, ...built]);
}

/** Maps each field, and each element that holds one, to the first such field. */
const fieldHolders = memo((top) => {
  const holders = new Map();
  for (const field of selectAll(FIELDS, top)) {
    for (let el = field; el && !holders.has(el); el = parentOf(el)) holders.set(el, field);
  }
  return holders;
});

const lettersIn = (folded) => folded.replace(/[^\p{L}\p{N}]+/gu, '').length;

/** Reports whether label is a run of whole words in text: "order 104" is not in "Order 1042", "Order 104.5" or "Order 104-A". */
function hasRun(text, label) {
  const folded = fold(text);
  // Folding turns the marks inside a name such as jo.ann@x.com into spaces.
  const splitsName = (at) => [...text.matchAll(/(?<=[a-z\d])[-._@+/](?=[a-z\d])/gi)]
    .some((mark) => lettersIn(fold(text.slice(0, mark.index))) === lettersIn(folded.slice(0, at)));
  const joins = (a, b) => a !== undefined && a !== ' ' && !CJK.test(a) && !CJK.test(b);
  for (let at = folded.indexOf(label); at >= 0; at = folded.indexOf(label, at + 1)) {
    const [before, after] = [folded[at - 1], folded[at + label.length]];
    if (joins(before, label[0]) || joins(after, label.at(-1)) || splitsName(at) || splitsName(at + label.length)) continue;
    // Chinese has no spaces, so only the original text can show that 张三 does not run on into 张三丰.
    const runsOn = (a, b) => a !== undefined && CJK.test(a) && CJK.test(b);
    if (!runsOn(before, label[0]) && !runsOn(after, label.at(-1))) return true;
  }
  return CJK.test(label) && text.split(/[\s\p{P}]+/u).some((word) => fold(word) === label);
}

/** Words an element for a message: the button "Save". */
function phrase(el) {
  const role = roleOf(el);
  const name = clipText(unlessMasked(isWidget(el) ? nameOf(el) : givenNameOf(el) || textOf(el)), CLIP.mention);
  if (role && name) return `the ${role} "${name}"`;
  const tag = el.localName + (attr(el, 'id') ? `#${attr(el, 'id')}` : el.classList.length ? `.${el.classList[0]}` : '');
  return `<${clipText(tag, CLIP.mention)}>${name ? ` "${name}"` : ''}`;
}

/** The most characters that Go is told, of an element in a message, and of other texts. Stored keys rest on these. */
const CLIP = {mention: 40, phrase: 80, name: 120, row: 160, text: 1000};

const clipText = (text, most) => (text.length > most ? `${text.slice(0, most - 1).toWellFormed()}…` : text);
