// What the pages share. ?before is the app that the selectors were written for,
// ?after its redesign, and ?gone the first again with some controls removed.

const variant = location.search.slice(1) || 'before';

/** Picks the old or the redesigned markup. */
const was = (before, after) => (variant === 'after' ? after : before);

/** Leaves markup out of ?gone, or puts something else in its place. */
const kept = (html, instead = '') => (variant === 'gone' ? instead : html);

/** The true names of the controls. They are kept out of the DOM, where descry could read them. */
const truth = new WeakMap();

top.used ??= [];

/** Moves each t attribute under root into truth. */
function learn(root) {
  for (const el of root.querySelectorAll('[t]')) {
    truth.set(el, el.getAttribute('t'));
    el.removeAttribute('t');
  }
}

/** A click on a label is a click on its control. */
const nameOf = (el) => truth.get(el) ?? (el.control && (truth.get(el.control) ?? truth.get(el.control.parentElement)));

// Input is logged and then swallowed, so that every case starts from the same page.
for (const type of ['click', 'input']) {
  addEventListener(type, (event) => {
    top.used.push(event.composedPath().map(nameOf).find(Boolean) ?? 'something else');
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
}
for (const type of ['mousedown', 'mouseup']) addEventListener(type, (event) => event.stopImmediatePropagation(), true);

function show(html) {
  document.body.innerHTML = html;
  learn(document.body);
}

const loaded = (frame) => new Promise((resolve) => frame.addEventListener('load', resolve));
