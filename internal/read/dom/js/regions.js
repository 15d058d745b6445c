// The parts of a page that a scope can name: rows, columns, panels and dialogs.
//
// A region is {el, parts, has}: has(target) says whether a target lies in it, and el is
// the element that is the region, or null where the page has none for it. Nothing
// outside its parts lies in it. A run of siblings has the first of them as its start.

/** Returns the region that is all that some elements contain. */
const regionOver = (el, parts) => ({el, parts, has: (target) => closest(target, (e) => parts.includes(e)) !== null});

const regionOf = (el) => regionOver(piecesOfRow(el)[0], piecesOfRow(el));

const signatureOf = (el) => `${el.localName} ${roleOf(el)} ${el.classList[0] ?? ''}`;
const holdsControl = (el) => treeOf(el).elements.some(isControl);

/** Returns a neighbour of el that is built like it, or undefined. */
const twinOf = memo((el) => {
  const isAlike = (other) => other && signatureOf(other) === signatureOf(el) && isLaidOut(other) &&
    other.firstElementChild?.localName === el.firstElementChild?.localName;
  const [before, after] = [el.previousElementSibling, el.nextElementSibling];
  return [before, after, before?.previousElementSibling, after?.nextElementSibling].find(isAlike);
});

const isRow = (el) => ['row', 'listitem', 'treeitem', 'option'].includes(roleOf(el));
const isCell = (el) => ['cell', 'gridcell', 'rowheader', 'columnheader'].includes(roleOf(el));
const isTable = (el) => fitOf(el, 'table') === 0;

/** Reports whether el is one of a series: a row, a card, a list item. */
const isUnit = (el) => isRow(el) || (!isPage(el) && !isCell(el) && (el.childNodes.length > 1 || Boolean(shadowOf(el))) && Boolean(twinOf(el)));

const overlap = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
const onOneLine = (a, b) => overlap(a, b, 'top', 'bottom') > Math.min(a.height, b.height) / 2;
const inOneColumn = (a, b) => overlap(a, b, 'left', 'right') > Math.min(a.width, b.width) / 2;

/** Reports whether el holds anything besides anchor. */
const holdsMore = (el, anchor) => textOf(el) !== textOf(anchor) ||
  treeOf(el).elements.some((e) => isControl(e) && !contains(e, anchor) && (!contains(anchor, e) || el === anchor));

/** How far apart, in CSS pixels, the edges of a grid's pinned and scrolling parts may be. */
const SEAM = 3;

/** Lists a table's own rows by their aria-rowindex, which is "" where they have none. */
const rowIndex = memo((table) => Map.groupBy(
  treeOf(table).elements.filter((el) => roleOf(el) === 'row' && closest(el, isTable) === table), (row) => attr(row, 'aria-rowindex')));

/** Lists the groups of rows that lie against group at its left or right, as pinned columns do. */
const groupsBeside = memo((group) => {
  const windowOf = (el) => inView(el, new DOMRect(rectOf(el).x, 0, rectOf(el).width, innerHeight));
  const touch = (a, b) => a && b && Math.min(Math.abs(a.right - b.left), Math.abs(b.right - a.left)) <= SEAM;
  const isLevel = (other) => Math.abs(rectOf(other).top - rectOf(group).top) <= SEAM && Math.abs(rectOf(other).height - rectOf(group).height) <= SEAM;
  return rowGroups(document).filter((other) => other !== group && isLevel(other) && touch(windowOf(group), windowOf(other)));
});

const rowGroups = memo((top) => unique(selectAll(':is(tr, [role=row]):first-of-type', top).map(parentOf)));

/** Lists the elements that make up a row, from left to right. A grid with pinned columns splits each row; anything else is one piece. */
const piecesOfRow = memo((row) => {
  const table = roleOf(row) === 'row' && closest(row, isTable);
  if (!table) return [row];
  const index = attr(row, 'aria-rowindex');
  const isLevel = (other) => roleOf(other) === 'row' && Math.abs(rectOf(other).top - rectOf(row).top) <= SEAM;
  const beside = groupsBeside(parentOf(row)).flatMap((group) => [...group.children].filter(isLevel));
  return unique([row, ...(index ? rowIndex(table).get(index) : []), ...beside]).sort((a, b) => rectOf(a).left - rectOf(b).left);
});

/** Returns the row that anchor stands in, or null. */
function rowOf(anchor) {
  const marked = closest(anchor, (el) => roleOf(el) === 'row' || (isRow(el) && holdsMore(el, anchor))) ?? closest(anchor, isRow);
  const isStacked = (el) => isUnit(el) && !onOneLine(rectOf(el), rectOf(twinOf(el))) && holdsMore(el, anchor);
  const row = marked ?? closest(anchor, isStacked);
  if (!row) return lineOf(anchor);
  // A tree nests other rows in a row.
  const isPeer = (el) => (marked ? roleOf(el) === roleOf(row) : el === row);
  return {...regionOf(row), has: (target) => piecesOfRow(row).includes(closest(target, isPeer))};
}

/** How many times the height of its text a lone row may be. */
const TALLEST_LINE = 3;

/** Returns the line of anchor, for a lone row or a CSS grid without row elements. */
function lineOf(anchor) {
  const holder = closest(anchor, (el) => holdsMore(el, anchor));
  if (!holder) return null;
  const line = rectOf(anchor);
  return {
    el: rectOf(holder).height <= TALLEST_LINE * line.height ? holder : null,
    parts: [holder],
    has: (target) => contains(holder, target) && onOneLine(placeOf(target), line),
  };
}

function isBoxed(el) {
  const style = styleOf(el);
  return style.boxShadow !== 'none' || ['Top', 'Left', 'Bottom'].every((side) => parseFloat(style[`border${side}Width`]) > 0);
}

const levelOf = (heading) => Number(attr(heading, 'aria-level') || heading.localName[1]) || 2;
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
const headingsUnder = memo((el) => [...el.querySelectorAll(HEADINGS)]);

/** Reports whether el holds a control, a frame or a canvas under title. The last is the likeliest. */
function hasBodyUnder(el, title) {
  const isBody = (e) => (isControl(e) || isFrame(e) || roleOf(e) === 'canvas') && placeOf(e).top >= rectOf(title).bottom - 1;
  return treeOf(el).elements.findLast(isBody) !== undefined;
}

/** Returns the panel, card or run of siblings that title stands at the top of, or null. */
function sectionOf(title) {
  const heading = closest(title, isHeading);
  const isPeer = (el) => el !== heading && el.matches(HEADINGS) && levelOf(el) <= levelOf(heading) && isShown(el);
  const holdsPeer = (el) => heading && (isPeer(el) || headingsUnder(el).some(isPeer));
  for (let child = heading ?? title, el; (el = parentOf(child)); child = el) {
    if (holdsPeer(el) || isPage(el)) {
      const run = [child];
      for (let next = child.nextElementSibling; heading && next && !holdsPeer(next); next = next.nextElementSibling) run.push(next);
      if (run.length > 1) return {...regionOver(null, run), start: child};
      return child === (heading ?? title) ? null : regionOf(child);
    }
    if (isContainer(el)) return regionOf(el);
    if (el.localName === 'header' || hinted(el, /\b(header|head|heading|title|titlebar)\b/) || !holdsMore(el, title)) continue;
    if (isBoxed(el) || isUnit(el) || hasBodyUnder(el, title)) return regionOf(el);
  }
  return null;
}

/** How many levels above one of its pieces a text may be whole. */
const TEXT_DEPTH = 2;

/** Lists the innermost visible elements whose text passes test, around the seeds of label. */
function textHolders(label, test) {
  const passes = once(test); // the seeds of like cards all climb to their list, whose text is long
  const room = 4 * label.length + 40; // characters, past which nothing further out is the label's own
  const held = seedsOf(label).map((seed) => {
    let steps = 0;
    const el = closest(seed, (e) => passes(e) || isRow(e) || isCell(e) || ++steps > TEXT_DEPTH || textLength(e) > room);
    return el && !isPage(el) && passes(el) && (isShown(el) || isBoxless(el)) ? el : null;
  });
  const holders = unique(held);
  const outer = new Set(holders.map(parentOf));
  return holders.filter((el) => !outer.has(el));
}

const holdersOfWhole = (label) => textHolders(label, (el) => fold(textOf(el)) === label || fold(ownTextOf(el)) === label);
const holdersOfRun = (label) => textHolders(label, (el) => hasRun(textOf(el), label));

/** Calls each function in turn, and returns the first list that is not empty. */
function firstOf(...attempts) {
  for (const attempt of attempts) {
    const list = attempt().filter(Boolean);
    if (list.length) return list;
  }
  return [];
}

const distinct = (regions) => [...new Map(regions.map((region) => [region.el ?? region, region])).values()];

/**
 * Lists what "row 7" may mean: the row that starts with 7, not one that has a
 * quantity of 7. In a page's only table, if it does not count its rows, that is the seventh too.
 */
function rowsNumbered(label) {
  const headed = holdersOfWhole(label).map((el) => [el, rowOf(el)])
    .filter(([el, row]) => row?.el && `${textOf(row.el)} `.startsWith(`${textOf(el)} `)).map(([, row]) => row);
  const all = containersOf('row');
  const isPlain = all.every((row) => row.localName === 'tr' && parentOf(row) === parentOf(all[0]) && !attr(row, 'aria-rowindex'));
  const numbers = isPlain ? all.slice(0, 3).map((row) => parseInt(textOf(row))) : [];
  const counts = numbers.slice(1).every((n, i) => Math.abs(n - numbers[i]) === 1);
  const counted = isPlain && !counts && all[label - 1];
  return distinct([...headed, ...(counted ? [regionOf(counted)] : [])]);
}

/** Lists the rows that label names, by a whole cell or else by a run of words. */
function rowsNamed(label) {
  const rows = (anchors) => anchors.filter((el) => !closest(el, (e) => roleOf(e) === 'columnheader')).map(rowOf).filter(Boolean);
  const fields = () => selectAll('input').filter((el) => el.value && fold(valueOf(el)) === label && isShown(el));
  if (/^\d{1,3}$/.test(label)) return rowsNumbered(label);
  return distinct(firstOf(
    () => rows(holdersOfWhole(label)),
    () => shortlist(label).filter((el) => isRow(el) && fold(givenNameOf(el)) === label).map(regionOf),
    () => rows(fields()),
    () => rows(cellsUnderHeader(label)),
    () => rows(holdersOfRun(label)),
    () => unique(seedsOf(label).map((el) => closest(el, isRow))).filter((row) => isShown(row) && hasRun(textOf(row), label)).map(regionOf),
  ));
}

const headers = memo(() => selectAll('th, thead td, [role=columnheader]').filter((el) => roleOf(el) !== 'rowheader' && (isShown(el) || isBoxless(el))));

/** Reads "order 1042" as the cell "1042" under the header "Order". */
function cellsUnderHeader(label) {
  return headers().flatMap((header) => {
    const name = fold(textOf(header));
    const rest = name && label.startsWith(name) ? label.slice(name.length).trim() : '';
    return rest ? holdersOfWhole(rest).filter(columnOf(header).has) : [];
  });
}

/** Reports whether a cell stays in place while the other columns scroll under it. */
const isPinnedCell = (cell) => styleOf(cell).position === 'sticky' && (styleOf(cell).left !== 'auto' || styleOf(cell).right !== 'auto');

/** Reports whether a cell that lies under a header belongs to another column, and has only scrolled there. */
function isPassingUnder(cell, header) {
  const [own, first] = [cell, header].map((el) => Number(attr(el, 'aria-colindex')));
  const span = (el) => Number(attr(el, 'aria-colspan')) || el.colSpan || 1;
  const isRival = (other) => other !== cell && isCell(other) && inOneColumn(rectOf(other), rectOf(cell));
  const overlaps = () => piecesOfRow(closest(cell, isRow) ?? cell).some((piece) => treeOf(piece).elements.some(isRival));
  const differs = own && first ? own + span(cell) <= first || first + span(header) <= own : isPinnedCell(cell) !== isPinnedCell(header);
  return differs && overlaps();
}

function columnOf(header) {
  const table = closest(header, isTable) ?? parentOf(parentOf(header));
  const has = (target) => {
    const cell = closest(target, isCell) ?? target;
    if (!contains(table, target)) return false;
    if (isBoxless(cell)) return [...parentOf(cell).children].indexOf(cell) === [...parentOf(header).children].indexOf(header);
    return inOneColumn(rectOf(cell), rectOf(header)) && !isPassingUnder(cell, header);
  };
  return {el: header, parts: [table], has};
}

function columnsNamed(label) {
  const says = (el) => (isShown(el) || isBoxless(el)) && [textOf, ownTextOf].some((read) => fold(read(el)) === label);
  const named = firstOf(
    () => headers().filter((el) => likeness(el, label) >= 0),
    () => headers().filter((el) => roleOf(el) === 'columnheader' && treeOf(el).elements.some(says)),
  );
  return unique(named).map(columnOf);
}

/** Returns the card that has no text but el's, as on a board, or null. */
function cardOf(el) {
  const standsOut = (e) => isBoxed(e) || paintOf(e) > 0;
  const isCard = (e) => attr(e, 'draggable') === 'true' || hinted(e, /\bcard( |$)/) || (standsOut(e) && twinOf(e) && standsOut(twinOf(e)));
  const found = closest(el, (e) => textOf(e) !== textOf(el) || isCard(e));
  return found && textOf(found) === textOf(el) ? found : null;
}

/** Lists the panels, dialogs and other containers of a kind that label names. */
function containersNamed(label, kind) {
  const fits = (el) => !isWidget(el) && (!kind || kind === 'tab' || fitOf(el, kind) >= 0 || (!roleOf(el) && kind !== 'frame'));
  const isTitle = (el, region) => !region.el || isUnit(region.el) || textOf(region.el).startsWith(textOf(el));
  const titled = (titles, test = () => true) => titles.flatMap((title) => {
    const section = sectionOf(title);
    return section && test(title, section) ? asKind(section, title, kind) : [];
  });
  const holders = holdersOfWhole(label);
  const [controls, texts] = [holders.filter((el) => closest(el, isWidget)), holders.filter((el) => !closest(el, isWidget))];
  const isCard = (_, region) => region.el && isUnit(region.el) && (!kind || kind === 'panel');
  const named = shortlist(label).filter((el) => (fits(el) || roleOf(el) === 'listbox') && !isHeading(el) && isShown(el) &&
    [givenNameOf(el), attr(el, 'title')].some((name) => fold(name) === label));
  const regions = distinct(firstOf(
    () => [...named.map(regionOf), ...titled(holders.filter((el) => closest(el, isHeading)))],
    () => controls.flatMap((el) => referred(closest(el, isWidget), 'aria-controls')).filter(isShown).map(regionOf),
    () => (kind === 'panel' ? texts.map(cardOf).filter(Boolean).map(regionOf) : []),
    () => titled(texts, isTitle),
    () => titled(controls, isCard),
    () => titled(holdersOfRun(label), isCard),
  ));
  // A dialog that is named by its heading is found twice.
  const outer = new Set(named);
  return regions.filter((region) => !closest(region.el ?? region.start, (el) => el !== region.el && outer.has(el)));
}

/** Returns what a kind word means by the section under title: the dialog around it, the table in it, or itself. */
function asKind(section, title, kind) {
  if (!kind || kind === 'panel' || kind === 'tab') return [section];
  const around = closest(title, (el) => fitOf(el, kind) === 0);
  if (around) return kind === 'dialog' && !textOf(around).replace(/^[^\p{L}\p{N}]+/u, '').startsWith(textOf(title)) ? [] : [regionOf(around)];
  const inside = containersOf(kind).filter((el) => roleOf(el) && section.has(el));
  if (kind === 'dialog') return closest(title, (el) => isFloating(el) || hinted(el, KIND_HINTS.get(kind))) ? [section] : [];
  if (inside.length) return inside.map(regionOf);
  return kind === 'frame' ? [] : [section];
}

/** Lists the visible containers of a kind, by role or else by class name. */
const containersOf = memo((kind) => {
  const {elements} = treeOf(document);
  const isHeaderRow = (el) => roleOf(el) === 'row' && [...el.children].every((cell) => roleOf(cell) === 'columnheader' || cell.closest('thead, tfoot'));
  const byRole = (fit) => elements.filter((el) => roleOf(el) && !isWidget(el) && KINDS.get(kind)?.[fit].has(roleOf(el)) && !isHeaderRow(el) &&
    isShown(el) && piecesOfRow(el)[0] === el);
  const byHint = () => elements.filter((el) => KIND_HINTS.has(kind) && hinted(el, KIND_HINTS.get(kind)) && !isWidget(el) && isShown(el));
  if (kind === 'header') {
    const banners = firstOf(() => elements.filter((el) => roleOf(el) === 'banner' && isShown(el)), byHint);
    return [...new Set([...banners, ...headers().map(parentOf).filter(isHeaderRow)])];
  }
  if (kind === 'column') return headers();
  const byName = () => (kind === 'breadcrumb' ? selectAll('[aria-label*=breadcrumb i]').filter(isShown) : []);
  const ways = [() => byRole(0), () => (kind === 'panel' ? [] : byRole(1)), byName, byHint];
  const found = firstOf(...ways.map((way) => () => way().filter(KIND_SHAPES.get(kind) ?? Boolean)));
  const outer = new Set(found);
  return found.filter((el) => roleOf(el) || !closest(parentOf(el), (e) => outer.has(e)));
});

/** Lists the regions that a scope's label and kind name. */
function regionsNamed(label, kind, implied = false) {
  if (!label) return containersOf(kind).map(kind === 'column' ? columnOf : regionOf);
  switch (kind) {
    case 'row':
      return rowsNamed(label);
    case 'column':
      return firstOf(() => columnsNamed(label), () => (implied ? [] : containersNamed(label, 'panel')));
    case 'cell':
      return unique(holdersOfWhole(label).map((el) => closest(el, isCell))).map(regionOf);
    case 'item':
    case 'node':
    case '':
      return firstOf(() => containersNamed(label, ''), () => rowsNamed(label));
  }
  return containersNamed(label, kind);
}

/** Lists the regions that an "in" or "of" scope may name, each with the kind that Go knows it by. */
const regionsFor = memo(({label, kind, holders, implied, topic}) =>
  regionsNamed(topic ? '' : label, kind, implied).map((region) => ({...region, kind: holders[0]})));

/** Returns the words that say what a container is about: its name, the heading over it and the start of its text. */
function subjectOf(el) {
  const over = selectAll(HEADINGS).findLast((heading) => isShown(heading) && headedBy(heading)?.has(el));
  return [givenNameOf(el), over ? textOf(over) : '', clipText(textOf(el), CLIP.text)].join(' ');
}

/** Returns the nearest row around el that says more than el does, or null. */
const fullerRowOf = (el) => closest(parentOf(el), (e) => isRow(e) && textOf(e) !== textOf(el));

/** Words where el stands: the text of its row, or the name of its form, dialog or panel. */
function contextOf(el) {
  const row = fullerRowOf(el);
  return row ? textOf(row) : panelOf(el) ? titleOf(panelOf(el)) : '';
}

const titleOf = (el) => (isContainer(el) || isUnit(el) ? headlineOf(el) : '');
const panelOf = memo((el) => closest(parentOf(el), (e) => !isPage(e) && titleOf(e) && titleOf(e) !== nameOf(el)));

const headlineOf = memo((el) => {
  const heading = el.querySelector(HEADINGS);
  return givenNameOf(el) || (heading ? textOf(heading) : !isContainer(el) && textLength(el) < CLIP.phrase ? textOf(el) : '');
});
