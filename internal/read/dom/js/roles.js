// What an element is, what people may call it, and what state it is in.

const words = (text) => new Set(text.split(' '));

const TAG_ROLES = new Map(Object.entries({
  article: 'article', aside: 'complementary', button: 'button', canvas: 'canvas', details: 'group', dialog: 'dialog',
  fieldset: 'group', figure: 'figure', footer: 'contentinfo', form: 'form', frame: 'frame', h1: 'heading', h2: 'heading',
  h3: 'heading', h4: 'heading', h5: 'heading', h6: 'heading', header: 'banner', iframe: 'frame', img: 'img', li: 'listitem',
  main: 'main', menu: 'list', nav: 'navigation', ol: 'list', option: 'option', progress: 'progressbar', search: 'search',
  section: 'region', summary: 'button', svg: 'img', table: 'table', td: 'cell', textarea: 'textbox', tr: 'row', ul: 'list',
}));

const INPUT_ROLES = new Map(Object.entries({
  button: 'button', checkbox: 'checkbox', color: 'button', file: 'button', hidden: '', image: 'button', number: 'spinbutton',
  radio: 'radio', range: 'slider', reset: 'button', search: 'searchbox', submit: 'button',
}));

const FIELD_ROLES = words('textbox searchbox spinbutton combobox listbox checkbox radio switch slider');
const CONTROL_ROLES = new Set([...FIELD_ROLES, ...words('button link tab menuitem menuitemcheckbox menuitemradio option treeitem')]);
const CONTAINER_ROLES = words('article complementary group radiogroup dialog alertdialog figure form search main navigation ' +
  'region tabpanel table grid treegrid list tree menu menubar tablist toolbar row listitem frame');

/** Roles and names that only the browser knows (ElementInternals), for one search. */
let computed = new WeakMap();

/** Returns the ARIA role, "canvas", "frame", or "" for a generic element. */
const roleOf = memo((el) => {
  const [given] = attr(el, 'role').trim().toLowerCase().split(/\s+/);
  if (given === 'image') return 'img';
  const isEditor = el.hasAttribute('contenteditable') && el.isContentEditable;
  if (isEditor && /^(textarea|input|editor|document|application)$/.test(given)) return 'textbox';
  if (given && !['none', 'presentation', 'generic'].includes(given)) return given;
  if (computed.has(el)) return computed.get(el).role;
  switch (el.localName) {
    case 'a':
    case 'area':
      return el.hasAttribute('href') ? 'link' : '';
    case 'input':
      return INPUT_ROLES.get(el.type) ?? (el.list ? 'combobox' : 'textbox');
    case 'select':
      return el.multiple || el.size > 1 ? 'listbox' : 'combobox';
    case 'th':
      return el.scope === 'row' || (el.scope !== 'col' && !el.closest('thead') && el.parentNode.querySelector('td')) ? 'rowheader' : 'columnheader';
  }
  if (isEditor) return 'textbox';
  if (isBareDropdown(el)) return 'combobox';
  return given ? '' : (TAG_ROLES.get(el.localName) ?? '');
});

const isWidget = (el) => CONTROL_ROLES.has(roleOf(el));
const isField = (el) => FIELD_ROLES.has(roleOf(el));
const isContainer = (el) => CONTAINER_ROLES.has(roleOf(el));
const isHeading = (el) => roleOf(el) === 'heading';
const isFileInput = (el) => el.localName === 'input' && el.type === 'file';
const isFrame = (el) => el.localName === 'iframe' || el.localName === 'frame';

/** Reports whether an element without a control's role acts as a button. */
const isClickable = memo((el) => {
  if (isPage(el) || el.control || ['canvas', 'frame', 'dialog'].includes(roleOf(el))) return false;
  if (el.hasAttribute('onclick')) return true;
  if (el.hasAttribute('tabindex') && el.tabIndex >= 0 && !roleOf(el)) return true;
  const parent = parentOf(el);
  return styleOf(el).cursor === 'pointer' && styleOf(parent).cursor !== 'pointer' && !closest(parent, isWidget);
});

const isControl = (el) => isWidget(el) || isClickable(el);

/**
 * For each kind word: the roles that it means, then the roles that it is also
 * used for. "clickable" is a role-less control, "text" is plain text and "file" a file input.
 */
const KINDS = new Map(Object.entries({
  button: ['button', 'clickable link tab menuitem menuitemcheckbox menuitemradio switch radio checkbox combobox'],
  link: ['link', 'clickable button menuitem tab'],
  tab: ['tab', 'clickable button link radio'],
  'menu item': ['menuitem menuitemcheckbox menuitemradio', 'clickable link button option treeitem listitem'],
  page: ['link button', 'clickable listitem tab radio'],
  file: ['treeitem option listitem gridcell cell link', 'clickable button text'],
  option: ['option', 'clickable radio checkbox menuitem menuitemradio menuitemcheckbox treeitem listitem button link'],
  item: ['listitem treeitem option menuitem menuitemcheckbox menuitemradio', 'clickable link button tab row article text'],
  label: ['text heading alert status tooltip', 'clickable link button tab option menuitem treeitem'],
  heading: ['heading', 'columnheader text'],
  header: ['columnheader rowheader', 'heading banner'],
  cell: ['cell gridcell', 'rowheader columnheader'],
  node: ['treeitem textbox searchbox', 'clickable button link group listitem article img text combobox checkbox'],
  tile: ['article', 'clickable button link group listitem img'],
  field: ['textbox searchbox spinbutton', 'combobox listbox slider checkbox file'],
  checkbox: ['checkbox menuitemcheckbox', 'switch'],
  'radio button': ['radio menuitemradio', ''],
  switch: ['switch', 'checkbox button'],
  toggle: ['switch checkbox radio menuitemcheckbox menuitemradio', ''],
  dropdown: ['combobox', 'listbox button clickable'],
  slider: ['slider', ''],
  icon: ['button link clickable img', 'tab menuitem radio checkbox switch'],
  image: ['img', 'figure'],
  tool: ['button radio checkbox', 'clickable link switch combobox menuitem menuitemradio'],
  canvas: ['canvas', ''],
  progress: ['progressbar', ''],
  row: ['row', 'listitem'],
  column: ['columnheader', ''],
  dialog: ['dialog alertdialog', ''],
  panel: ['region group radiogroup tabpanel article complementary figure', 'form search dialog navigation main listitem toolbar frame canvas'],
  form: ['form search', 'group'],
  list: ['list listbox tree', 'menu combobox'],
  menu: ['menu menubar navigation complementary', 'button combobox menuitem'],
  'menu bar': ['menubar', 'navigation toolbar'],
  sidebar: ['complementary navigation', ''],
  'context menu': ['menu', ''],
  note: ['tooltip alert status', ''],
  breadcrumb: ['', ''],
  toolbar: ['toolbar', ''],
  table: ['table grid treegrid', ''],
  frame: ['frame', ''],
  footer: ['contentinfo', ''],
}).map(([kind, roles]) => [kind, roles.map(words)]));

/** Class names by which pages mark containers that they give no role. */
const KIND_HINTS = new Map(Object.entries({
  dialog: /\b(modal|dialog|popup)( |$)/, panel: /\b(panel|card|pane)( |$)/, menu: /\b(menu|sidebar|nav|navbar)( |$)/,
  'context menu': /\b(context|dropdown|popup)[- ]?menu( |$)/, toolbar: /\btoolbar( |$)/, footer: /\bfooter( |$)/, header: /\bheader( |$)/, legend: /\blegend( |$)/, row: /\brow( |$)/,
  'menu bar': /\bmenu[- ]?bar( |$)/, sidebar: /\b(side[- ]?(bar|nav|menu|panel)|sider)( |$)/, note: /\b(tooltip|toast|snack[- ]?bar)( |$)/,
  breadcrumb: /\bbread[- ]?crumbs?( |$)/, progress: /\b(spinner|spin|loader|progress)(-(border|grow|bar))?( |$)/,
}));

/** For some kinds, what an element must also look like. */
const KIND_SHAPES = new Map(Object.entries({
  sidebar: (el) => rectOf(el).width < innerWidth / 2 && (rectOf(el).left < innerWidth / 8 || rectOf(el).right > innerWidth * 7 / 8) &&
    (roleOf(el) !== 'navigation' || rectOf(el).height > rectOf(el).width / 2),
  'menu bar': (el) => rectOf(el).width > 2 * rectOf(el).height,
  note: (el) => textOf(el) !== '',
}));

/** Returns 0 if a kind word means el's role, 1 if it may be used for it, else -1. */
function fitOf(el, kind) {
  const role = roleOf(el);
  const called = [role];
  if (isFileInput(el)) called.push('file');
  if (!isWidget(el) && isClickable(el)) called.push('clickable');
  else if (!isWidget(el) && !['img', 'canvas', 'frame'].includes(role)) called.push('text');
  const fit = (KINDS.get(kind) ?? []).findIndex((roles) => called.some((r) => roles.has(r)));
  // A checkbox passes for a button only where it is drawn as one.
  if (kind === 'button' && fit === 1 && el.localName === 'input' && el.type !== 'radio' && faceOf(el) === el) return -1;
  return fit;
}

function isDisabled(el) {
  if (closest(el, (e) => attr(e, 'aria-disabled') === 'true')) return true;
  const control = closest(el, isWidget) ?? closest(el, (e) => e.control)?.control ?? el;
  if (control.matches(':disabled')) return true;
  // Role-less controls and styled links have only a class or an attribute to say so.
  const marked = (e) => (e.hasAttribute('disabled') && e.localName !== 'fieldset') ||
    [...e.classList].some((name) => /^([a-z_-]*[-_])?disabled$/i.test(name) && !/not?[-_]disabled/i.test(name));
  return marked(control) || styleOf(control).cursor === 'not-allowed';
}

/** Reports whether Fill can give el a value. */
function isEditable(el) {
  if (el.readOnly || attr(el, 'aria-readonly') === 'true') return false;
  if (el.localName === 'input') return !INPUT_ROLES.has(el.type) || ['number', 'search', 'range', 'color'].includes(el.type);
  return el.localName === 'textarea' || el.isContentEditable === true || Boolean(el.editContext) || roleOf(el) === 'slider';
}

/** Returns whether el is checked, or null if it has no such state. */
function checkedOf(el) {
  if (el.localName === 'input' && (el.type === 'checkbox' || el.type === 'radio')) return el.checked;
  const state = attr(el, 'aria-checked') || attr(el, 'aria-pressed');
  return state ? state === 'true' : null;
}

// A dropdown may ask for a new password only to keep the browser's suggestions away.
const PASSWORDS = 'input[type=password i], input[autocomplete*="-password" i]:not([role=combobox])';

function valueOf(el) {
  if (el.matches(PASSWORDS)) return '';
  if (el.localName === 'select') return [...el.selectedOptions].map((option) => option.label).join(', ');
  if (!isField(el) || checkedOf(el) !== null || styleOf(el).webkitTextSecurity !== 'none') return '';
  if (el.isContentEditable) return textOf(el);
  return String(el.value ?? (attr(el, 'aria-valuetext') || attr(el, 'aria-valuenow')));
}
