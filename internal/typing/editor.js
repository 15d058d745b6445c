async function (command, text) {
  // Runs a command on the focused element, then describes it as a Focus.
  if (command === 'confirm') await new Promise((done) => setTimeout(done)); // after the timers that input has set
  const field = this.matches('input, textarea');
  const picker = field && /^(date|time|datetime-local|month|week|color|range)$/.test(this.type);
  const editable = field ? !this.disabled && !this.readOnly && (picker || /^(text|textarea|search|url|tel|email|password|number)$/.test(this.type))
    : this.isContentEditable;

  if (command === 'select' && field) {
    this.select();
  } else if (command === 'select' && editable) {
    getSelection().selectAllChildren(this);
  } else if (command === 'set') {
    const old = this.value;
    this.value = text;
    if (this.value.toLowerCase() !== text.toLowerCase()) this.value = old;
    else for (const type of ['input', 'change']) this.dispatchEvent(new Event(type, {bubbles: true, composed: type === 'input'}));
  }

  // The events are kept whole, as their handlers run after this listener.
  if (!globalThis.descryKeys) {
    globalThis.descryKeys = {};
    addEventListener('keydown', (down) => { descryKeys = {down}; }, true);
    for (const type of ['keypress', 'input']) addEventListener(type, (event) => { descryKeys[type] = event; }, true);
  }
  const handled = Object.values(descryKeys).some((event) => event.defaultPrevented || event.type === 'input');
  descryKeys = {};

  const {x, y, width: w, height: h} = this.getBoundingClientRect();
  const seen = w >= 1 && h >= 6 && x + w > 0 && y + h > 0 && this.checkVisibility({opacityProperty: true, visibilityProperty: true});
  const selection = getSelection();
  return {
    editor: editable && seen, picker, handled, box: {x, y, w, h}, hovered: this.matches(':hover'), isFrame: this.matches('iframe, frame'),
    value: field ? this.value : editable ? this.innerText : '',
    caret: String(field ? [this.selectionStart, this.selectionEnd] : [selection.anchorOffset, selection.focusOffset]),
  };
}
