// What stays true of a control through a redesign: its words without badges, its picture, and where it lives.

const COUNT = /^[(\[]?\d[\d.,]*[k+]?[)\]]?$/i;

/** The most characters of a badge. */
const LONGEST_BADGE = 12;

/** Reports whether el is a count or a tag that is pinned on something else. */
const isBadge = memo((el) => {
  const text = textLength(el) <= LONGEST_BADGE ? textOf(el) : '';
  if (!text || isWidget(el)) return false;
  if (!COUNT.test(text)) return !el.firstElementChild && (hinted(el, /\bbadge\b/) || (hinted(el, /\b(label|pill)\b/) && paintOf(el) > 0));
  return hinted(el, ORNAMENT) || el.localName === 'sup' || (!el.firstElementChild && (paintOf(el) > 0 || styleOf(el).position === 'absolute'));
});

/** The text that a person sees on el, without its badges. */
const wordsOn = memo((el) => (isField(el) ? '' : gather(el, (e) => isSeen(e) && !isBadge(e))));

/** Reports whether el is a control that shows a picture or a symbol, and no words. */
const isBare = (el) => isControl(el) && !isField(el) && el.localName !== 'input' && !isWorded(wordsOn(el)) && !hasLetter(textOf(el));

/** Matches what ends a label in brackets and is no part of it: a count, a shortcut, or whether a field is required. */
const ASIDE = /(?<=\p{L})\s*\((\d*\+?|optional|required|(ctrl|cmd|alt|shift|meta|[⌘⌥⇧])[^)]*)\)$/iu;

/** Returns el's name without its badges or an aside. A tag that is all of the name stays. */
function labelOf(el) {
  const badges = isNamedByContent(el) && textLength(el) <= LONGEST_LABEL ? treeOf(el).elements.filter(isBadge).map(textOf) : [];
  const without = (name, badge) => tidy(name.replace(new RegExp(`(.*)(?<!\\d)${badge.replace(/[^\p{L}\p{N}]/gu, '\\$&')}(?!\\d)`), '$1'));
  const label = badges.reduce(without, nameOf(el)).replace(ASIDE, '');
  return label || badges.find((badge) => !COUNT.test(badge)) || (badges.length ? tooltipOf(el) : '');
}

/** How many of the elements in a control may make up its picture. */
const MOST_DRAWN = 12;

/** How many of its first characters tell one outline from another. Stored checksums rest on it. */
const OUTLINE_START = 80;

/** Lists what may name the picture on el: class names, ligatures and files, then the outlines that it draws. */
function picturesOn(el) {
  const isDrawn = (e) => styleOf(closest(e, (outer) => !(outer instanceof SVGElement) || outer.localName === 'svg')).display !== 'none';
  const parts = treeOf(el).elements.slice(0, MOST_DRAWN).filter((e) => isDrawn(e) && (isGlyph(e) || !isWorded(e.textContent) || e instanceof SVGElement));
  const fileOf = (address) => (address.startsWith('data:') ? '' : address.replace(/\?.*/, '').replace(/.*[/#]/, '').replace(/\.\w+$/, ''));
  const given = (e) => [attr(e, 'data-icon'), attr(e, 'icon'), e.localName.endsWith('-icon') ? attr(e, 'name') : '', isGlyph(e) ? tidy(e.textContent) : ''];
  const namesOf = (e) => [...given(e).map((name) => name && `icon-${name}`), attr(e, 'data-testid'), ...classesOf(e), ...['href', 'xlink:href', 'src'].map((name) => fileOf(attr(e, name)))];
  const names = parts.length ? parts.flatMap(namesOf) : classesOf(el);
  return [...unique(names), ...unique(parts.map((e) => attr(e, 'd') && `d=${attr(e, 'd').slice(0, OUTLINE_START)}`))].filter((name) => !isSecret(name));
}

const isCardLike = (el) => hinted(el, /\b(card|box|panel|tile)( |$)/) || roleOf(el) === 'alert' || isBoxed(el) || isUnit(el);

/** How far under the top of the page or another header, in CSS pixels, a bar with no role may start and be a header. */
const HEADER_GAP = 64;

/** Reports whether el is a wide bar at the top of the page, or right under one. */
function isTopBar(el) {
  const over = el.previousElementSibling;
  const edge = over && landmarkOf(over) === 'header' ? rectOf(over).bottom : closest(el, isPinned) ? 0 : -scrollY;
  return rectOf(el).width > innerWidth / 2 && rectOf(el).top - edge < HEADER_GAP;
}

const isSideBar = (el) => rectOf(el).width < innerWidth / 2 && rectOf(el).height > rectOf(el).width / 2;
const isInContent = (el) => closest(parentOf(el), (e) => ['main', 'article', 'dialog'].includes(roleOf(e)) || (!isPage(e) && hinted(e, /\b(card|panel)( |$)/))) !== null;

/** Returns the part of the page that el itself is, by its role or else its class and shape: dialog, sidebar, header, footer, content, or "". */
const landmarkOf = memo((el) => {
  if (isPage(el)) return '';
  const role = roleOf(el);
  const sure = {dialog: 'dialog', alertdialog: 'dialog', complementary: 'sidebar', main: 'content'}[role];
  if (sure) return sure;
  const may = (pattern) => role === 'navigation' || hinted(el, pattern);
  const part = (role === 'banner' && 'header') ||
    ((role === 'contentinfo' || hinted(el, /(^| )((site|main|app)-)?footer( |$)/)) && 'footer') ||
    (may(KIND_HINTS.get('sidebar')) && isSideBar(el) && 'sidebar') ||
    (may(/\b(navbar|top[- ]?(bar|nav))( |$)|(^| )((site|main|app|top)-)?header( |$)/) && isTopBar(el) && 'header');
  return part && !isInContent(el) ? part : '';
});

/** Returns the part of the page that el lies in. A dialog counts wherever it is, and otherwise the outermost part. */
const zoneOf = memo((el) => {
  if (!el) return '';
  const outer = zoneOf(parentOf(el));
  return landmarkOf(el) === 'dialog' || !outer ? landmarkOf(el) : outer;
});

/** Matches the one letter of a logo or an avatar. */
const MONOGRAM = /^\s*[A-Z]\s*$/;

/** Returns the first text in a card that belongs to no control or table, or undefined. A figure over its caption is passed by. */
const leadOf = memo((card) => {
  const isOwn = (el) => closest(el, (e) => e === card || isWidget(e) || isCell(e) || e.localName === 'label' || isBadge(e)) === card && isShown(el) && isSeen(el);
  return treeOf(card).texts.find((text) => hasLetter(text.data) && !MONOGRAM.test(text.data) && !UNRENDERED.has(parentOf(text).localName) && isOwn(parentOf(text)));
});

/** How far under a control, in CSS pixels, a card's first text may start and be its title. An editor's status line is none. */
const TITLE_GAP = 64;

/** Returns the words with which a card opens, for a control in it. */
function openingOf(card, el) {
  const node = leadOf(card);
  return node && rectOf(parentOf(node)).top < rectOf(el).bottom + TITLE_GAP ? tidy(node.data) : '';
}

const headingsIn = memo((el) => [...el.children].filter((child) => child.matches(HEADINGS) && isShown(child) && hasLetter(textOf(child))));

/** Returns the nearest card, form or section around a control that has a title, with that title. It looks outwards from el. */
function homeOf(control, el = control) {
  const holder = parentOf(el);
  if (!holder || holder === document.documentElement) return {title: ''};
  const heading = headingsIn(holder).findLast((h) => h !== el && h.compareDocumentPosition(el) & Node.DOCUMENT_POSITION_FOLLOWING);
  const isDialog = landmarkOf(holder) === 'dialog';
  const mayBeTitled = isDialog || !(isPage(holder) || landmarkOf(holder) || isRow(holder) || isWidget(holder) || holder.closest('label'));
  const titleOfHolder = () => (isContainer(holder) && roleOf(holder) !== 'navigation' && givenNameOf(holder)) || ((isDialog || isCardLike(holder)) && openingOf(holder, control));
  const title = (heading && wordsOn(heading)) || (mayBeTitled && titleOfHolder());
  if (title) return {holder, title};
  return landmarkOf(holder) ? {title: ''} : homeOf(control, holder);
}

/** Returns the row of data that el acts on, or null. A table's header is none, nor is a menu that holds only other links. */
function rowAround(el) {
  if (closest(el, (e) => roleOf(e) === 'columnheader')) return null;
  const own = closest(parentOf(el), isRow);
  const saysMore = (row) => (row === own || roleOf(row) === 'row' ? wordsOn(row) !== wordsOn(el) : leadOf(row) !== undefined);
  return closest(own, (e) => isRow(e) && saysMore(e));
}

/** Is rowTextOf without the counts that are pinned on an item of a list. In a table they are data. */
const uncountedTextOf = memo((row) => gather(row, (e) => isRowsOwn(e) && !(isBadge(e) && COUNT.test(textOf(e)) && roleOf(row) !== 'row')));

/** A parameter that says where a link leads: a word or a small number, under a name that suggests no secret. */
const LEADING = /^(?![^=]*(token|key|secret|pass|auth|sig|session|code))[^=]*=([a-z_-]{1,20}|\d{1,5})$/;

/** Returns el's href without the parameters that may be secret or differ on every load. */
function addressOf(el) {
  const href = [el, ...hostsOf(el)].map((e) => attr(e, 'href')).find(Boolean) ?? '';
  const parts = href.split(/(?=[?&#])/).filter((part, i) => !part.includes('=') ? i === 0 || part.startsWith('#') : LEADING.test(part));
  return clipText(parts.join(''), CLIP.phrase);
}

const languageOf = (el) => (closest(el, (e) => e.lang)?.lang ?? '').split('-')[0].toLowerCase();

/** The most characters of a value's caption. */
const LONGEST_VALUE_CAPTION = 40;

/** Returns the short text that stands just before a value, which is to it what a row is to a button. A field has captionOf. */
function valueCaptionOf(el) {
  let node = el.previousSibling;
  while (node && !(isElement(node) || (isText(node) && node.data.trim()))) node = node.previousSibling;
  const text = !node ? '' : isText(node) ? tidy(node.data) : textOf(node);
  return hasLetter(text) && text.length <= LONGEST_VALUE_CAPTION ? text : '';
}

/** Describes what el is known by, with no text that is secret. */
function traitsOf(el) {
  const row = rowAround(el);
  const rowText = row ? uncountedTextOf(row) : isControl(el) ? '' : valueCaptionOf(el);
  const told = row && isSecret(rowText) ? publicTextOf(row) : rowText;
  return {
    label: isSecret(nameOf(el)) ? '' : clipText(labelOf(el), CLIP.name), bare: isBare(el), pictures: isControl(el) && !isField(el) ? picturesOn(el) : [],
    zone: zoneOf(parentOf(el)) || 'content', title: clipText(unlessMasked(homeOf(el).title), CLIP.phrase), row: clipText(unlessMasked(told), CLIP.row),
    cells: row ? namesOfRow(row, el, '').map((name) => clipText(unlessMasked(name), CLIP.phrase)) : [], address: addressOf(el), language: languageOf(el),
  };
}
