function (submits, value) {
  const up = (el, selector) => el && (el.closest(selector) ?? up(el.getRootNode().host, selector));
  const control = up(this, 'a[href], button, input, [role=button], [role=link], [role=menuitem]') ?? this.control ?? this;
  const isSubmit = (el) => el.matches('button, input') && (el.type === 'submit' || el.type === 'image');
  const form = submits || isSubmit(control) ? (control.form ?? up(control, 'form')) : null;
  // Enter in a field presses the form's first submit button. A form of scripts may press any.
  const pressed = !form || control.matches('a, button, [role=button]') || isSubmit(control) ? [control] :
    [[...form.elements].find(isSubmit) ?? [...form.querySelectorAll('button, [role=button]')]].flat();
  // A field named "action" hides form.action.
  const action = form && (pressed[0]?.getAttribute('formaction') ?? form.getAttribute('action'));
  const address = URL.parse(control.getAttribute('href') ?? action ?? '#', document.baseURI);
  const leaves = address && address.protocol !== 'javascript:' && address.href.split('#')[0] !== document.baseURI.split('#')[0];

  const isLabelled = (el) => el !== document.body && el !== document.documentElement && !el.matches('canvas, select, textarea') && !el.isContentEditable;
  const textOf = (el) => (isLabelled(el) && el.textContent.length < 200 ? el.textContent : '');
  const words = pressed.flatMap((el) => [
    textOf(el), el.matches('input:is([type=submit], [type=button], [type=reset])') ? el.value || el.type : '', el.type === 'reset' ? 'reset' : '',
    ...['aria-label', 'title', 'alt', 'id', 'data-testid', 'data-action'].map((name) => el.getAttribute(name)),
    // An icon has only its markup to say what it is.
    ...(/\p{L}/u.test(textOf(el)) ? [] : [el, ...(el.matches('a, button, [role=button]') ? el.querySelectorAll('*') : [])])
      .flatMap((e) => ['class', 'alt', 'data-testid', 'data-icon', 'href', 'xlink:href'].map((name) => (e === el && name === 'href' ? '' : e.getAttribute(name)))),
    textOf(el).includes('🗑') ? 'trash' : '',
  ]);
  if (control.localName === 'select') words.push(...[...control.options].filter((option) => option.value === value).map((option) => option.label));
  if (form) words.push(form.getAttribute('aria-label'), form.getAttribute('id'), form.getAttribute('name'));

  // An address says what is done in its last part, before a record's number, or in its query.
  const parts = leaves ? address.pathname.split('/').filter(Boolean) : [];
  const isRecord = (part) => /\d/.test(part ?? '');
  const commands = [...(leaves ? address.searchParams : [])].flatMap(([key, said]) => {
    if (/^(action|act|do|op|cmd|task|_method)$/i.test(key)) return [said];
    return /^(delete|remove|destroy)/i.test(key) ? [key] : [];
  });
  const method = control.getAttribute('data-method') ?? control.getAttribute('data-turbo-method') ?? (control.hasAttribute('hx-delete') ? 'delete' : null);
  words.push(parts.at(-1), ...commands, method);
  if (isRecord(parts.at(-1)) && /^(delete|remove|destroy)$/i.test(parts.at(-2))) words.push(parts.at(-2));
  if (parts.at(-1) === 'cancel' && isRecord(parts.at(-2))) words.push(`cancel ${parts.at(-3)}`);

  // What stands in a record's row, or says how it is sent, is a command even if it is a link.
  const commanded = form || method || commands.length > 0 || control.matches('[data-confirm], [data-turbo-confirm], [hx-post]') ||
    up(control, 'tr, [role=row], article, [role=toolbar]');
  const inNavigation = up(control, 'nav, [role=navigation], [role=tab]') || up(control, '[role=treeitem]') && !control.matches('button, [role=button]');
  const plainLink = control.matches('a[href]:not([href="#"], [href=""], [href^="javascript:" i], [onclick], [role=button])');
  const aboutRecord = leaves && (parts.slice(-2).some(isRecord) || /[?&]\w*ids?=/i.test(address.search));
  const named = /\p{L}/u.test(textOf(control));

  const dialog = up(control, 'dialog, [role=dialog], [role=alertdialog], [role=tooltip], [popover], [aria-modal=true]');
  return {
    frame: location.protocol === 'about:' && origin !== 'null' ? origin : location.href,
    goes: leaves ? address.href : '',
    words: words.filter(Boolean).map((word) => word.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[-#]/g, ' ')),
    question: (dialog ?? form)?.innerText?.slice(0, 300) ?? '',
    inDialog: !!dialog,
    answers: !!(submits && dialog && control.matches(':read-write')),
    browses: named && !commanded && !!(inNavigation || plainLink && !aboutRecord),
    wordless: !named && !this.matches(':read-write, select'),
    top: window === top,
    editable: this.matches(':read-write'),
  };
}
