// Shows the page and its elements, and tries descriptions. A page's text is only ever set as textContent.
'use strict';

/** How long, in milliseconds, the pointer or the keys must rest before the server is asked, and how often the page is checked for changes. */
const [RESTING, TYPING, POLLING] = [60, 400, 1200];

const $ = (id) => document.getElementById(id);
const token = new URLSearchParams(location.search).get('token');

/** What the server last showed, the index of the chosen element, and the descriptions that are known by index. */
let shown = {elements: []};
let chosen = -1;
let described = new Map();

async function call(route, body = {}) {
  const reply = await fetch(route, {method: 'POST', headers: {Authorization: `Bearer ${token}`}, body: JSON.stringify(body)})
    .catch(() => Promise.reject(new Error('descry inspect has stopped')));
  const answer = await reply.json();
  if (!reply.ok) throw new Error(answer.message);
  return answer;
}

function say(message, failed = false) {
  $('status').textContent = message;
  $('status').classList.toggle('failed', failed);
}

/** Work that may change the picture runs in the order asked. */
let queue = Promise.resolve();
let waiting = 0;

function inTurn(work) {
  document.body.classList.toggle('busy', ++waiting > 0);
  queue = queue.then(work).catch((error) => say(error.message, true))
    .finally(() => document.body.classList.toggle('busy', --waiting > 0));
}

/** Wraps fn so that it runs once its calls have paused. */
function after(pause, fn) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(fn, pause);
  };
}

const make = (tag, textContent = '', className = '') => Object.assign(document.createElement(tag), {textContent, className});

function place(el, {x, y, w, h}) {
  const {width, height} = shown.viewport;
  const percent = (part, whole) => `${100 * part / whole}%`;
  Object.assign(el.style, {left: percent(x, width), top: percent(y, height), width: percent(w, width), height: percent(h, height)});
  return el;
}

async function refresh() {
  const now = await call('/see');
  showTest(now.test);
  if (now.dialog) return answerDialog(now.dialog);
  const before = shown.elements[chosen];
  [shown, described] = [now, new Map()];
  $('picture').src = `data:image/png;base64,${shown.picture}`;
  $('screen').style.setProperty('--ratio', shown.viewport.width / shown.viewport.height);
  $('address').textContent = shown.address || 'a saved screenshot';
  $('recorder').hidden = !shown.address;
  $('count').textContent = shown.elements.length;
  $('tree').replaceChildren(...shown.elements.map(rowOf));
  $('marks').replaceChildren();
  if (shown.lack) say(shown.lack);
  choose(shown.elements.findIndex((e) => e.kind === before?.kind && e.label === before.label && Math.hypot(e.box.x - before.box.x, e.box.y - before.box.y) < e.box.h));
}

function rowOf(element, i) {
  const row = Object.assign(make('div', element.line, element.holder ? 'holder' : ''), {id: `element-${i}`, role: 'option', title: element.line});
  row.style.setProperty('--depth', element.depth ?? 0);
  row.onpointermove = () => i !== chosen && choose(i);
  return row;
}

/** Outlines an element, or none for -1, and gives its description. */
function choose(i) {
  $('tree').querySelector('[aria-selected]')?.removeAttribute('aria-selected');
  chosen = i;
  const element = shown.elements[i];
  $('outline').hidden = !element;
  if (element) {
    place($('outline'), element.box);
    $(`element-${i}`).ariaSelected = 'true';
    $(`element-${i}`).scrollIntoView({block: 'nearest'});
    $('line').textContent = element.line;
    describeSoon();
  }
  $('tree').setAttribute('aria-activedescendant', element ? `element-${i}` : '');
  if (!element) $('line').textContent = 'Point at an element, or choose one in the list.';
  showDescription();
}

function showDescription() {
  const description = described.get(chosen);
  $('description').textContent = description === '' ? 'no description singles it out' : (description ?? '');
  $('copy').hidden = !description;
}

const describeSoon = after(RESTING, async () => {
  const [known, element] = [described, chosen];
  if (element < 0 || known.has(element)) return;
  try {
    known.set(element, await call('/describe', {view: shown.view, element}));
    showDescription();
  } catch (error) {
    say(error.message, true);
  }
});

/** Returns where a pointer event is on the page, in its CSS pixels. */
function pointOf(event) {
  const r = $('picture').getBoundingClientRect();
  return {x: (event.clientX - r.x) * shown.viewport.width / r.width, y: (event.clientY - r.y) * shown.viewport.height / r.height};
}

/** How far, in the page's CSS pixels, the pointer may miss a drawn label, whose box is tight around its letters. */
const LEEWAY = 5;

/** Returns the index of the smallest element that the pointer could reach at a point, or -1. */
function elementAt({x, y}) {
  const area = (i) => shown.elements[i].box.w * shown.elements[i].box.h + (shown.elements[i].holder ? 1 : 0);
  const miss = ({x: left, y: top, w, h}) => Math.max(left - x, x - left - w, top - y, y - top - h, 0);
  const smallest = (test) => shown.elements.reduce((best, e, i) => (!e.covered && !e.offscreen && test(e) && (best < 0 || area(i) <= area(best)) ? i : best), -1);
  const under = smallest((e) => miss(e.box) === 0);
  const near = smallest((e) => e.drawn && !e.holder && miss(e.box) <= LEEWAY);
  return near >= 0 && (under < 0 || shown.elements[under].holder) ? near : under;
}

$('screen').addEventListener('pointermove', (event) => {
  const i = shown.viewport ? elementAt(pointOf(event)) : -1;
  if (i !== chosen) choose(i);
});

$('tree').addEventListener('keydown', (event) => {
  const last = shown.elements.length - 1;
  const to = {ArrowDown: chosen + 1, ArrowUp: chosen - 1, PageDown: chosen + 10, PageUp: chosen - 10, Home: 0, End: last}[event.key];
  if (to === undefined) return;
  event.preventDefault();
  choose(Math.min(Math.max(to, 0), last));
});

function find() {
  const description = $('query').value.trim();
  inTurn(async () => {
    if (description !== $('query').value.trim()) return;
    const result = description && await call('/find', {description});
    // A lookup may scroll to its match.
    if (result?.box && await call('/changed')) await refresh();
    showResult(result);
  });
}

function showResult(result) {
  if (!result) return [$('verdicts'), $('marks')].forEach((el) => el.replaceChildren());
  const boxes = result.box ? [[result.box, 'found']] : result.candidates.map(({box}) => [box, 'rejected']);
  $('marks').replaceChildren(...boxes.map(([box, className]) => place(make('div', '', className), box)));
  if (result.box) {
    const {x, y} = result.point;
    return $('verdicts').replaceChildren(make('p', `Found at ${Math.round(x)},${Math.round(y)} by the ${result.source} rung`, 'found'));
  }
  const verdicts = (result.verdicts ?? []).map(({rung, reason}) => {
    const line = make('p', reason);
    line.prepend(make('b', `${rung}: `));
    return line;
  });
  const offers = (result.offers ?? []).map((offer) => Object.assign(make('button', offer), {type: 'button', onclick: () => tryOut(offer)}));
  const advice = offers.length ? [make('p', 'These do resolve:'), ...offers] : [make('p', result.hint || result.message)];
  $('verdicts').replaceChildren(make('p', `Refused: ${result.outcome.replace('_', ' ')}`, 'refused'), ...verdicts, ...advice);
}

function tryOut(description) {
  $('query').value = description;
  $('query').focus();
  find();
}

// A model is paid for, so then only Enter asks.
$('query').oninput = after(TYPING, () => !shown.asks && find());
$('finder').onsubmit = (event) => {
  event.preventDefault();
  find();
};
$('refresh').onclick = () => inTurn(refresh);
$('copy').onclick = () => navigator.clipboard.writeText(described.get(chosen));

setInterval(async () => {
  const idle = () => !waiting && !document.hidden && !$('prompt').open && !pressed && !dragged;
  if (shown.address && idle() && await call('/changed').catch(() => false) && idle()) inTurn(refresh);
}, POLLING);
