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
  if (leaves) words.push(address.pathname.split('/').filter(Boolean).at(-1));
  if (form) words.push(form.getAttribute('aria-label'), form.getAttribute('id'), form.getAttribute('name'));
  // "Yes" means whatever the question was.
  const dialog = up(control, 'dialog, [role=dialog], [role=alertdialog], [role=tooltip], [popover], [aria-modal=true]');
  const agrees = words.some((word) => /^(ok(ay)?|yes.*|confirm|continue|proceed|确定|确认|是的?|继续|好的?)$/i.test(word?.replace(/\s/g, '') ?? ''));
  if (agrees || (submits && dialog && control.matches(':read-write'))) words.push((dialog ?? form)?.innerText.slice(0, 300));
  return {
    frame: location.protocol === 'about:' && origin !== 'null' ? origin : location.href,
    goes: leaves ? address.href : '',
    words: words.filter(Boolean).map((word) => word.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[-#]/g, ' ')),
    editable: this.matches(':read-write'),
  };
}
