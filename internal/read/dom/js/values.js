// Reads what a page states: the value after a caption, and the cells of a table.

const STATED = 'stated value';

/** Returns the element that caption is paired with: as a term or a row's header, or as the first of two. */
function partnerOf(caption) {
  const whole = closest(caption, (el) => !parentOf(el) || textOf(parentOf(el)) !== textOf(caption));
  const next = whole.nextElementSibling;
  if (!next || !isShown(next) || !textOf(next) || closest(caption, isWidget) || roleOf(whole) === 'columnheader') return null;
  const isTermOf = whole.localName === 'dt' && next.localName === 'dd' && next.nextElementSibling?.localName !== 'dd';
  const isPair = textOf(parentOf(whole)) === `${textOf(whole)} ${textOf(next)}` || textOf(parentOf(whole)) === textOf(whole) + textOf(next);
  // Two of a series are no caption and value, unless they say so.
  const isSetOff = signatureOf(whole) !== signatureOf(next) || /[:：]$/.test(textOf(whole)) || /\d/.test(textOf(next));
  const isPlain = !holdsControl(next) && !isControl(next) && treeOf(next).texts.filter((node) => node.data.trim()).length <= 2;
  return isTermOf || (isPair && isSetOff && isPlain) ? next : null;
}

/** Lists {el, fit, caption} for what may hold the value of a label. Where caption is set, el's text has it too. */
function valuesOf(label) {
  const captions = holdersOfWhole(label);
  const around = (caption) => closest(caption, (el) => textOf(el) !== textOf(caption));
  const isOneLine = (el) => el && !isPage(el) && [...el.children].every((child) => styleOf(child).display.startsWith('inline'));
  const shared = [...captions.filter((el) => !partnerOf(el)).map(around).filter(isOneLine), ...holdersOfRun(label).filter((el) => !captions.includes(el))];
  return [
    ...captions.map(partnerOf).filter(Boolean).map((el) => ({el, fit: 0, caption: ''})),
    ...unique(shared).map((el) => ({el, fit: 0, caption: label})),
  ].filter(({el}) => !isSecret(textOf(el)));
}

const maskedOf = memo((selectors) => new Set(complaintAbout(selectors) ? [] : selectors.flatMap((selector) => elementsMatching(selector))));
const isMasked = (el) => closest(el, (e) => maskedOf(masks).has(e)) !== null;

/** The fields that have been seen to hide their text. A button may show it later. */
const passwords = new WeakSet();

function isPassword(el) {
  if (el.matches(PASSWORDS) || styleOf(el).webkitTextSecurity !== 'none') passwords.add(el);
  return passwords.has(el);
}

/** Returns an element's text or a field's value, and whether it is secret. */
function textIn(id) {
  const el = elementOf(id);
  if (!el) throw new Error('the element has left the page');
  const written = () => (el.innerText ?? el.textContent).trim() || (el.labels?.[0]?.innerText ?? el.ariaLabel ?? el.alt ?? '').trim();
  const chosen = () => [...el.selectedOptions].map((option) => option.label).join('\n');
  const isTyped = el.matches('textarea, input:not([type=checkbox], [type=radio])');
  const text = el.localName === 'select' ? chosen() : isTyped ? el.value : written();
  const hidden = [PASSWORDS, ...masks].flatMap((selector) => elementsMatching(selector));
  return {text, secret: isPassword(el) || hidden.some((mask) => contains(mask, el) || contains(el, mask))};
}

/** The text of a cell, or the value of the field in it. */
function cellTextOf(cell) {
  const fields = treeOf(cell).elements.filter((el) => el.matches('input, select, textarea') && isShown(el) && roleOf(el) !== 'button');
  const isWritten = (el) => isSeen(el) && !isTransparent(el) && checkedOf(el) === null;
  return unlessMasked(tidy([gather(cell, isWritten), ...fields.map(valueOf)].join(' ')));
}

/** Lists the cells of a row in the order of their columns. */
function cellsOfRow(row) {
  const cells = piecesOfRow(row).flatMap((piece) => treeOf(piece).elements.filter((el) => isCell(el) && closest(el, (e) => roleOf(e) === 'row') === piece));
  const shown = cells.filter(isLaidOut);
  const isNumbered = shown.every((cell) => attr(cell, 'aria-colindex'));
  return isNumbered ? shown.toSorted((a, b) => attr(a, 'aria-colindex') - attr(b, 'aria-colindex')) : shown;
}

/** Returns the texts of rows on a grid. A cell that spans others has its text in the first. */
function gridOf(rows) {
  const grid = rows.map(() => []);
  const span = (cell, way) => Number(attr(cell, `aria-${way}span`)) || cell[`${way}Span`] || 1;
  rows.forEach((row, y) => {
    for (const cell of cellsOfRow(row)) {
      const free = grid[y].findIndex((text) => text === undefined);
      const x = free < 0 ? grid[y].length : free;
      for (const covered of grid.slice(y, y + span(cell, 'row'))) {
        for (let i = x; i < x + span(cell, 'col'); i++) covered[i] = '';
      }
      grid[y][x] = cellTextOf(cell);
    }
  });
  const width = Math.max(0, ...grid.map((row) => row.length));
  return grid.map((row) => Array.from({length: width}, (_, x) => row[x] ?? ''));
}

/** Returns {rows} for the table that an element is or holds, or how many {tables} it holds if that is not one. */
function tableOf(id) {
  const el = elementOf(id);
  const held = el ? treeOf(el).elements.filter((e) => isTable(e) && isShown(e)) : [];
  const tables = el && isTable(el) ? [el] : held.filter((e) => !held.some((outer) => outer !== e && contains(outer, e)));
  // A fixed header is often a table of its own, over the body's.
  const isHead = (table) => rowsOfTable(table).every((row) => cellsOfRow(row).every((cell) => roleOf(cell) === 'columnheader'));
  const isBody = (table) => !rowsOfTable(table).some((row) => cellsOfRow(row).some((cell) => roleOf(cell) === 'columnheader'));
  const isSplit = tables.length === 2 && isHead(tables[0]) && isBody(tables[1]);
  if (tables.length !== 1 && !isSplit) return {tables: tables.length};
  return {tables: 1, rows: gridOf(tables.flatMap(rowsOfTable))};
}

/** Lists the rows that a table shows, from the top. A virtual grid keeps them in any order, and some out of sight. */
function rowsOfTable(table) {
  const isHeader = (row) => cellsOfRow(row).some((cell) => roleOf(cell) === 'columnheader');
  const isInView = (row) => {
    const middle = centreOf(rectOf(row)).y;
    const scroller = (el) => el !== row && contains(table, el) && clips(el) && (middle < rectOf(el).top || middle > rectOf(el).bottom);
    return !closest(row, scroller);
  };
  const rows = [...rowIndex(table).values()].flat().filter((row) => piecesOfRow(row)[0] === row && isShown(row) && cellsOfRow(row).length);
  return rows.filter(isInView).sort((a, b) => isHeader(b) - isHeader(a) || rectOf(a).top - rectOf(b).top);
}
