// Turns what is done on the picture, or in the list, into steps.

/** How long a click waits for a second, and the wheel to rest, in milliseconds. */
const [DOUBLE_CLICK, WHEELING] = [250, 250];

/** How far, in the page's CSS pixels, the pointer moves in a drag, and the list's "scroll down" goes. */
const [LEAST_DRAG, SCROLL_STEP] = [6, 400];

let recording = false;
let sources = {};

/** Where the button went down, what the first of two clicks chose to drag, and a click that may yet become a double one. */
let pressed = null;
let dragged = null;
let clicking = null;

const pointed = (i, point) => ({view: shown.view, element: i < 0 ? null : i, point});
const pointedBy = (event) => pointed(elementAt(pointOf(event)), pointOf(event));

function showTest(test) {
  sources = test.steps ? test.sources : {};
  $('test').hidden = !recording && !test.steps;
  $('test-title').textContent = `Recorded test: ${test.steps} ${test.steps === 1 ? 'step' : 'steps'}`;
  $('forget').disabled = $('copy-test').disabled = !test.steps;
  showSource();
}

function showSource() {
  const source = sources[$('language').value] ?? 'Click, drag or type on the picture. To assert, change what a click will do.';
  if (source === $('source').textContent) return;
  $('source').textContent = source;
  $('source').scrollTop = $('source').scrollHeight;
}

/** Takes the click that waits for a second, if there is one, so that nothing overtakes it. */
function endClick() {
  const click = clicking;
  clicking = null;
  clearTimeout(click?.timer);
  if (click) act(click.target, click.element);
}

function step(order) {
  endClick();
  inTurn(async () => {
    say('Working…');
    try {
      const [before, test] = [sources.go, await call('/step', order)];
      showTest(test);
      say(sources.go === before ? 'Not recorded: the test has no step that opens that dialog.' : 'Recorded.');
    } finally {
      await refresh();
    }
  });
}

/** Asks for a text, and gives {text, secret}, or null if that is cancelled. With no start, it only asks for a yes. */
function ask(question, {start, secret, options = []} = {}) {
  $('question').textContent = question;
  Object.assign($('answer'), {value: start ?? '', hidden: start === undefined});
  $('secret-label').hidden = secret === undefined;
  Object.assign($('secret'), {checked: Boolean(secret), disabled: Boolean(secret)}).onchange();
  $('options').replaceChildren(...options.map((value) => Object.assign(make('option'), {value})));
  $('prompt').returnValue = '';
  $('prompt').showModal();
  (start === undefined ? $('ok') : $('answer')).focus();
  return new Promise((done) => {
    $('prompt').onclose = () => {
      done($('prompt').returnValue ? {text: $('answer').value, secret: $('secret').checked} : null);
      $('answer').value = '';
    };
  });
}

$('secret').onchange = () => Object.assign($('answer'), {type: $('secret').checked ? 'password' : 'text'});

/** Takes a step once its text has been asked for. */
async function stepWith(order, question, form) {
  const answer = await ask(question, {start: '', ...form});
  if (answer) step({...order, ...answer});
}

async function answerDialog({type, message}) {
  const answer = await ask(`The page shows ${type === 'alert' ? 'an' : 'a'} ${type}:\n${message}`, type === 'prompt' ? {start: '', secret: false} : {});
  const verb = !answer ? 'dismiss_dialog' : answer.text ? 'answer_dialog' : 'accept_dialog';
  step({verb, ...answer, unrecorded: !recording});
}

/** Returns what a plain click on an element most likely means. */
function verbFor(element) {
  if (element?.fillable) return 'fill';
  if (element?.options) return 'select';
  if (element?.checked === undefined || !['checkbox', 'switch', 'radio button'].includes(element.kind)) return 'click';
  return element.checked && element.kind !== 'radio button' ? 'uncheck' : 'check';
}

/** Does what the menu says to an element or a point, or to a description that was typed. */
function act(target, element, description = '') {
  const verb = $('action').value === 'auto' ? verbFor(element) : $('action').value;
  const name = description || element?.line || 'that point';
  if (verb === 'drag_to' && !dragged) {
    dragged = {target, description};
    return say(`Now choose where to drop ${name}, or press Escape.`);
  }
  const order = dragged ? {...dragged, verb, to: target} : {verb, target, description};
  dragged = null;
  $('action').value = 'auto';
  if (verb === 'fill') return stepWith(order, `Text for ${name}`, {secret: Boolean(element?.secret)});
  if (verb === 'select') return stepWith(order, `Option for ${name}`, {options: element?.options});
  return step(verb === 'scroll' ? {...order, dy: SCROLL_STEP} : order);
}

function tryChosen() {
  if (described.get(chosen)) tryOut(described.get(chosen));
}

$('screen').addEventListener('pointerdown', (event) => {
  if (!recording || event.button !== 0) return;
  const target = pointedBy(event);
  pressed = {target, element: shown.elements[target.element]};
  $('screen').setPointerCapture(event.pointerId);
});

$('screen').addEventListener('pointerup', (event) => {
  if (event.button !== 0) return;
  if (!recording) return tryChosen();
  const [from, to] = [pressed, pointedBy(event)];
  pressed = null;
  if (!from) return;
  const isApart = (a, b) => Math.hypot(a.point.x - b.point.x, a.point.y - b.point.y) >= LEAST_DRAG;
  if (isApart(from.target, to)) return step({verb: 'drag_to', target: from.target, to});
  if (clicking && !isApart(clicking.target, to)) {
    clearTimeout(clicking.timer);
    clicking = null;
    return step({verb: 'double_click', target: from.target});
  }
  endClick();
  clicking = {...from, timer: setTimeout(endClick, DOUBLE_CLICK)};
});

$('screen').addEventListener('contextmenu', (event) => {
  if (!recording) return;
  event.preventDefault();
  step({verb: 'right_click', target: pointedBy(event)});
});

let wheeled = null;
const scrollSoon = after(WHEELING, () => {
  step(wheeled);
  wheeled = null;
});

$('screen').addEventListener('wheel', (event) => {
  if (!recording) return;
  event.preventDefault();
  wheeled ??= {verb: 'scroll', target: pointedBy(event), dx: 0, dy: 0};
  wheeled.dx += event.deltaX;
  wheeled.dy += event.deltaY;
  scrollSoon();
}, {passive: false});

const askToType = (start) => stepWith({verb: 'type'}, 'Text to type where the focus is', {start, secret: shown.secretFocus});

// Tab leaves the picture, as it does any control. "Press…" can send one.
$('screen').addEventListener('keydown', (event) => {
  const {key, ctrlKey, metaKey, altKey, shiftKey} = event;
  if (!recording || dragged || ['Tab', 'Shift', 'Control', 'Alt', 'AltGraph', 'Meta', 'CapsLock', 'Dead', 'Process'].includes(key)) return;
  event.preventDefault();
  endClick();
  if ($('prompt').open) return; // the click was on a field, and has asked for its text
  const isCommand = (ctrlKey || metaKey) && !event.getModifierState('AltGraph');
  if ([...key].length === 1 && !isCommand) return askToType(key);
  const held = [isCommand && 'ControlOrMeta', altKey && 'Alt', shiftKey && 'Shift'].filter(Boolean);
  step({verb: 'press', text: [...held, key].join('+')});
});

const useChosen = () => chosen >= 0 && (recording ? act(pointed(chosen), shown.elements[chosen]) : tryChosen());
$('tree').addEventListener('click', useChosen);
$('tree').addEventListener('keydown', (event) => {
  if (event.key !== 'Enter') return;
  event.preventDefault();
  useChosen();
});

function cancelDrag() {
  if (dragged) say('');
  dragged = null;
}

addEventListener('keydown', (event) => event.key === 'Escape' && cancelDrag());
$('action').onchange = cancelDrag;
$('record').onclick = () => {
  recording = !recording;
  cancelDrag();
  $('record').ariaPressed = recording;
  document.body.classList.toggle('recording', recording);
  for (const id of ['action-label', 'type', 'press', 'use']) $(id).hidden = !recording;
  $('test').hidden = !recording && !sources.go;
};
$('type').onclick = () => askToType('');
$('press').onclick = () => stepWith({verb: 'press'}, 'Key to press, such as Enter or Control+Z', {options: ['Enter', 'Tab', 'Escape']});
$('use-it').onclick = () => (dragged || !$('query').value.trim() ? $('query').focus() : act(undefined, undefined, $('query').value));
$('use-gone').onclick = () => ($('query').value.trim() ? step({verb: 'wait_gone', description: $('query').value}) : $('query').focus());
$('language').onchange = showSource;
$('forget').onclick = () => inTurn(async () => showTest(await call('/forget')));
$('copy-test').onclick = () => navigator.clipboard.writeText($('source').textContent);

say('Looking…');
inTurn(async () => {
  await refresh();
  say(shown.lack ?? '');
});
