// Fields that a library builds from several elements. They are known by their
// build, never by a library's class names.
//
// A shell is the box that a person takes for a field whose own element is tiny,
// hidden or covered. A stand-in is the widget that is shown in place of a hidden
// native field.

/** How many levels above a field its shell may be. */
const SHELL_DEPTH = 5;

/** The height, in CSS pixels, of the tallest dropdown: one with a few lines of chosen options. */
const TALLEST_DROPDOWN = 160;

/** The width, in CSS pixels, under which an element that takes keys is only a caret. */
const CARET_WIDTH = 16;

const DROPDOWNS = '[role=combobox], [aria-haspopup=listbox], [role=listbox][aria-haspopup]';
const EDITORS = '[contenteditable]:not([contenteditable=false]), textarea, [role=textbox]';
const SLIDERS = '[role=slider], input[type=range i]';
const MONOSPACE = /mono|courier|consol|menlo|monaco/i;

/** Lists el's ancestors that may be part of its widget, nearest first. */
const wrappersOf = (el) => ancestorsOf(el).slice(0, SHELL_DEPTH);

/** Lists the fields under el that are shown, apart from those of field's own widget. */
const fieldsOtherThan = (field, el) => [...el.querySelectorAll(FIELDS)].filter((other) => !contains(field, other) && !contains(other, field) &&
  isShown(other) && attr(other, 'aria-hidden') !== 'true' && !other.closest('[role=listbox]'));

/** Returns the box that an input with a list is part of, or null. */
function dropdownAround(input) {
  const isUnderlined = (el) => parseFloat(styleOf(el).borderBottomWidth) > 0;
  const shell = wrappersOf(input).find((el) => isShown(el) && (isBoxed(el) || isUnderlined(el) || paintOf(el) > 0));
  const isOwn = shell && rectOf(shell).height <= TALLEST_DROPDOWN && !isRow(shell) && !isCell(shell) && !fieldsOtherThan(input, shell).length;
  return isOwn ? shell : null;
}

/** Returns the code editor that takes its keys through el and lays out its own lines, or null. */
function codeEditorAround(el) {
  const shell = wrappersOf(el).find((e) => isShown(e) && rectOf(e).width > 4 * CARET_WIDTH);
  if (!shell || el.readOnly || shell.querySelector('table, [role=grid]') || fieldsOtherThan(el, shell).length) return null;
  const {elements, texts} = treeOf(shell);
  const isCode = (e) => MONOSPACE.test(styleOf(e).fontFamily);
  const isDrawn = elements.some((e) => e.localName === 'canvas' && rectOf(e).width > rectOf(shell).width / 2);
  const written = texts.filter((node) => isWorded(node.data)).map(parentOf).filter(isShown);
  return !isDrawn && elements.some((e) => e !== el && isCode(e)) && written.every(isCode) ? shell : null;
}

const isCaret = (el) => !isShown(el) || rectOf(el).width < CARET_WIDTH || styleOf(el).opacity === '0';
const takesKeysUnseen = (el) => (el.localName === 'textarea' || Boolean(el.editContext)) && isCaret(el);

/** Returns the shell of a field, or null if it is all that a person sees of it. */
const shellOf = memo((el) => {
  if (!(el.matches('input, textarea') || el.editContext) || !el.checkVisibility({visibilityProperty: true})) return null;
  if (el.matches(DROPDOWNS)) return dropdownAround(el);
  if (el.type === 'range') return !isShown(el) && isShown(parentOf(el)) ? parentOf(el) : null;
  return takesKeysUnseen(el) ? codeEditorAround(el) : null;
});

/** Reports whether holder shows what a native list has chosen, as its stand-in must. */
const showsChoiceOf = (select, holder) => select.multiple || !select.value || textOf(holder).includes(tidy(select.selectedOptions[0].label));

/** Returns the widget that is shown in place of a hidden native field, or null. */
const standInOf = memo((field) => {
  if (!field.matches('select, textarea, input[type=text i], input:not([type])') || isShown(field) || shellOf(field)) return null;
  const kinds = field.localName === 'textarea' ? EDITORS : `${DROPDOWNS}, ${SLIDERS}`;
  const isFree = (el) => el !== field && (isShown(el) || shellOf(el)) && !tiedLabelsOf(el).length;
  const next = field.nextElementSibling;
  const beside = next ? [next, ...next.querySelectorAll(kinds)] : [];
  const widget = [...wrappersOf(field).slice(0, 2), ...beside].find((el) => el.matches(kinds) && isFree(el));
  if (field.localName !== 'select') return widget ?? null;
  if (widget) return showsChoiceOf(field, shellOf(widget) ?? widget) ? widget : null;
  // One with no role shows itself by repeating the choice, beside a copy of the list or a box to search it.
  const choice = tidy(field.selectedOptions[0]?.label ?? '');
  const repeats = next && isShown(next) && !next.control && next.querySelector('input, ul') && showsChoiceOf(field, next);
  return repeats && (choice || !field.value) && !next.querySelector('label, select') ? next : null;
});

/** Maps each stand-in to the field that it replaces. */
const replacedFields = memo((top) => new Map(
  selectAll('select, textarea, input:is([hidden], [style], [tabindex="-1"])', top).map((field) => [standInOf(field), field])));

/** Returns the hidden native field that el is shown in place of, if there is one. */
const replacedBy = (el) => (isField(el) ? replacedFields(document).get(el) : undefined);

/** Reports whether el is a dropdown with no role, that stands in for the native list before it. */
const isBareDropdown = (el) => el.previousElementSibling?.localName === 'select' && standInOf(el.previousElementSibling) === el;

/** Returns the control that a label names. */
const namedBy = (label) => label.control && (standInOf(label.control) ?? label.control);

/** The fewest boxes of a one-time code, and how much wider than high one may be. */
const [FEWEST_BOXES, BOX_ASPECT] = [3, 1.6];

/** Reports whether a row of small inputs holds a value in each, as Red, Green and Blue do, to judge by their names. */
function areNamedApart(inputs, row) {
  const [, ...later] = inputs; // the first may bear the name of them all
  const wordsOf = (el) => `${attr(el, 'aria-label')} ${attr(el, 'title')} ${attr(el, 'placeholder')}`.replace(/\P{L}/gu, '');
  const follows = (node, el) => Boolean(el.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING);
  const isBetween = (node) => follows(node, inputs[0]) && !follows(node, inputs.at(-1));
  const isCaption = (node) => isWorded(node.data) && isShown(parentOf(node)) && isSeen(parentOf(node));
  return new Set(later.map(wordsOf)).size > 1 || treeOf(row).texts.some((node) => isBetween(node) && isCaption(node));
}

/** Lists the boxes for one character each of which input is one, or nothing. */
const codeBoxesOf = memo((input) => {
  const isSmall = (el) => rectOf(el).width <= BOX_ASPECT * rectOf(el).height && (el.maxLength < 0 || el.maxLength > FEWEST_BOXES);
  const isBox = (el) => el.localName === 'input' && !INPUT_ROLES.get(el.type)?.match(/button|checkbox|radio|slider/) &&
    (el.maxLength === 1 || attr(el, 'size') === '1' || isSmall(el));
  if (!isBox(input) || !isShown(input)) return [];
  const fieldsIn = (el) => treeOf(el).elements.filter((e) => e.matches(FIELDS) && isShown(e));
  const isSeries = (el) => !isRow(el) && fieldsIn(el).every((other) => isBox(other) && onOneLine(rectOf(other), rectOf(input)));
  const wrappers = wrappersOf(input);
  const end = wrappers.findIndex((el) => !isSeries(el));
  const series = (end < 0 ? wrappers : wrappers.slice(0, end)).at(-1);
  const boxes = series ? fieldsIn(series) : [];
  if (boxes.length < FEWEST_BOXES) return [];
  return boxes.every((el) => el.maxLength === 1) || !areNamedApart(boxes, series) ? boxes : [];
});

/** The size, in CSS pixels, of the largest thumb of a slider. */
const WIDEST_THUMB = 48;

const lengthOf = (el) => Math.max(rectOf(el).width, rectOf(el).height);

/** Returns the track that a thumb runs on, with any other thumb that shares it. */
function trackOf(thumb) {
  const [rail = thumb, ...outer] = wrappersOf(thumb).filter((el) => lengthOf(el) > 2 * WIDEST_THUMB);
  const thumbsIn = (el) => [...el.querySelectorAll(SLIDERS)];
  const isShared = (el) => thumbsIn(el).length > thumbsIn(rail).length && lengthOf(el) - lengthOf(rail) < WIDEST_THUMB &&
    thumbsIn(el).every((other) => onOneLine(placeOf(other), rectOf(thumb)));
  return outer.find(isShared) ?? rail;
}

/** Returns the element whose surroundings hold a field's caption: its shell, its track or its row of boxes. */
const bodyOf = memo((field) => {
  const boxes = codeBoxesOf(field);
  if (boxes[0] === field) return closest(field, (el) => contains(el, boxes.at(-1)));
  const face = shellOf(field) ?? field;
  return field.matches(SLIDERS) && lengthOf(face) <= WIDEST_THUMB ? trackOf(face) : face;
});

/** Lists the groups whose name is a field's own: those around a row of boxes, or around nothing else that takes input. */
function groupsOf(field) {
  if (codeBoxesOf(field)[0] !== field && !field.matches(SLIDERS) && !field.isContentEditable) return [];
  const body = bodyOf(field);
  return unique([body, ...wrappersOf(body)]).filter((el) => el !== field && givenNameOf(el) && !fieldsOtherThan(body, el).length).slice(0, 1);
}

/** Reports whether el belongs to the editor that follows it, as a toolbar or a gutter of line numbers does. */
function isFurniture(el) {
  const buttons = treeOf(el).elements.filter((e) => roleOf(e) === 'button');
  return attr(el, 'aria-hidden') === 'true' || roleOf(el) === 'toolbar' || buttons.length >= 2;
}

/** Returns the text that a page lays over an empty field in place of a placeholder. */
function hintOver(field) {
  if (!field.isContentEditable && !field.matches('input, textarea')) return '';
  const inner = field.isContentEditable ? field.querySelector('[data-placeholder]') : null;
  if (inner) return attr(inner, 'data-placeholder');
  const isOver = (el) => el && styleOf(el).position === 'absolute' && styleOf(el).pointerEvents === 'none' && isShown(el) &&
    covers(rectOf(field), centreOf(rectOf(el))) && isWorded(textOf(el));
  const hint = [field.nextElementSibling, field.previousElementSibling].find(isOver);
  return hint ? textOf(hint) : '';
}

/** Returns the native list that el is an option of, if its popup is open. */
function openListOf(el) {
  const select = el.localName === 'option' && !el.hidden && el.closest('select');
  return select && CSS.supports('selector(:open)') && select.matches(':open') ? select : null;
}

/** Says how an element takes text: through the handles of its boxes, or as a slider or a code editor. */
function buildOf(id) {
  const el = elementOf(id);
  if (!el) return {};
  const boxes = codeBoxesOf(el);
  return {
    boxes: boxes[0] === el ? boxes.map(describe) : [],
    slider: roleOf(el) === 'slider', code: takesKeysUnseen(el) && shellOf(el) !== null, rich: el.isContentEditable,
  };
}
