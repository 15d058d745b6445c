// The list that a dropdown has opened, and the search through one that scrolls.

/** The share of a list's height that one step of a search moves. */
const LIST_STRIDE = 0.9;

/** The most of a dropdown's width that the chip of one choice takes. */
const WIDEST_CHIP = 0.9;

/** Reports whether el, or something between it and holder, is out of holder's flow. */
const floatsIn = (holder, el) => closest(el, (e) => e === holder || isFloating(e)) !== holder;

const scrolls = (el) => clips(el) && el.scrollHeight > el.clientHeight + 1 && el.clientHeight > CARET_WIDTH;

/** Returns the dropdown that a handle stands for: its own element, or the one whose search box that is. */
function dropdownOf(id) {
  const el = elementOf(id);
  return el?.matches('input, textarea') && !el.matches(DROPDOWNS) ? (wrappersOf(el).find((e) => e.matches(DROPDOWNS)) ?? el) : el;
}

/** Lists the lists that a dropdown says are its own, and those that float inside it. */
function listsOf(control) {
  const face = shellOf(control) ?? control;
  const parts = [control, ...treeOf(face).elements];
  const owned = parts.flatMap((el) => [...referred(el, 'aria-controls'), ...referred(el, 'aria-owns')]);
  const inner = parts.filter((el) => el !== control && roleOf(el) === 'listbox' && floatsIn(face, el));
  return [...owned, ...inner].filter((el) => ['listbox', 'menu', 'tree', 'grid', 'dialog'].includes(roleOf(el)));
}

/** Returns the open list that a control owns or is, or null. One that is only spoken stands for the popup around it. */
function listOwnedBy(control) {
  const isOpenAlready = roleOf(control) === 'radiogroup' || (roleOf(control) === 'listbox' && !control.matches(DROPDOWNS));
  if (isOpenAlready) return control;
  if (attr(control, 'aria-expanded') === 'false') return null;
  const rendered = listsOf(control).filter((el) => el.checkVisibility({visibilityProperty: true, opacityProperty: true}));
  return rendered.map((el) => (clips(el) && !rectOf(el).width ? parentOf(el) : el)).find((el) => isShown(el) && !contains(el, control)) ?? null;
}

/** Returns a list that scrolls and lies in an area of the screen, or null. */
function listWithin(area, control) {
  const middle = toClient({x: area.x + area.w / 2, y: area.y + area.h / 2});
  const list = closest(elementAt(middle), scrolls);
  const fits = list && rectOf(list).height <= area.h + CARET_WIDTH && rectOf(list).width <= area.w + 2 * CARET_WIDTH;
  return fits && !contains(list, control) ? list : null;
}

/** Describes the open list of a control. area, if given, is the part of the screen that a click on the control changed. */
function listOf({id, area}) {
  const control = dropdownOf(id);
  const list = control && (listOwnedBy(control) ?? (area && listWithin(area, control)));
  return list ? describe(list) : null;
}

/** Reports whether a dropdown for several choices has one already, which another click would take back. */
function hasChosen({id, label, opened}) {
  const control = dropdownOf(id);
  if (!control) return false;
  const native = replacedBy(control);
  if (native?.multiple) return [...native.selectedOptions].some((option) => fold(option.label) === label);
  const list = opened ? elementOf(opened) : listOwnedBy(control);
  const shell = shellOf(control) ?? control;
  const named = bearersOf(label, (el) => contains(shell, el) || (list && contains(list, el))).map(({el}) => el).filter(isShown);
  if (list && attr(list, 'aria-multiselectable') === 'true') return named.some((el) => contains(list, el) && attr(el, 'aria-selected') === 'true');
  const isChip = (el) => el !== shell && (isBoxed(el) || paintOf(el) > 0) && rectOf(el).width < WIDEST_CHIP * rectOf(shell).width;
  const isOnFace = (el) => contains(shell, el) && !floatsIn(shell, el) && !(list && contains(list, el));
  return control.matches(DROPDOWNS) && named.some((el) => isOnFace(el) && closest(el, (e) => e === shell || isChip(e)) !== shell);
}

/** Returns the element that scrolls a list's options, or null. */
function scrollerOf(list) {
  const isPopup = (el) => rectOf(el).width <= rectOf(list).width + 2 * CARET_WIDTH;
  return [list, ...treeOf(list).elements, ...wrappersOf(list).slice(0, 2).filter(isPopup)].find((el) => scrolls(el) && isShown(el)) ?? null;
}

/**
 * Brings the option with a label into view, or else moves the list on: to its
 * start if rewind is set. It says which it did, and where the list is.
 */
async function seekOption({id, label, rewind}) {
  const list = elementOf(id);
  if (!list || !isShown(list)) return {};
  const option = bearersOf(label, (el) => el !== list && contains(list, el)).find(({el}) => isShown(el))?.el;
  const scroller = scrollerOf(list);
  const before = scroller?.scrollTop;
  if (option) scrollTo(option, 'nearest');
  else scroller?.scrollTo({top: rewind ? 0 : before + LIST_STRIDE * scroller.clientHeight, behavior: 'instant'});
  await nextFrame(); // in which the page hears of the scroll
  await nextFrame(); // and by which it has rendered what came into view
  return {found: Boolean(option), moved: scroller?.scrollTop !== before, list: describe(list)};
}
