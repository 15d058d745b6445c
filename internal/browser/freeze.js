async function freeze(options) {
  const {
    id = '',         // tells overlapping callers apart; the last one to leave restores
    restore = false,
    wait = 1500,     // the longest wait for fonts and images, in ms
    hold = 10000,    // the document restores itself after this many ms
  } = options ?? {};
  const SHORT = 1000;   // ms; an animation with less to go is finished for good
  const STALLED = 1500; // ms; what has been loading for longer is not waited for
  const state = globalThis[Symbol.for('descry.freeze')] ??= { holders: new Map(), undo: new Map() };

  function leave() {
    clearTimeout(state.holders.get(id));
    state.holders.delete(id);
    if (state.holders.size > 0) return;
    for (const undo of state.undo.values()) undo();
    state.undo.clear();
  }

  function* roots(root) {
    yield root;
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    for (let element; (element = walker.nextNode());) {
      if (element.shadowRoot) yield* roots(element.shadowRoot);
    }
  }

  // An animation overrides a style without touching the DOM, and no content
  // security policy forbids it.
  function hideCaret() {
    let element = document.activeElement;
    while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    if (!element || state.undo.has(element)) return;
    if (!element.matches(':read-write') && !element.localName.includes('-')) return;
    const override = element.animate({ caretColor: ['transparent', 'transparent'] }, { fill: 'both' });
    state.undo.set(element, () => override.cancel());
  }

  function look(animation) {
    const element = animation.effect.target, box = element.getBoundingClientRect();
    const opacity = Number(getComputedStyle(element, animation.effect.pseudoElement).opacity);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2, opacity };
  }

  // The time that shows the same picture on every visit and fires no event:
  // just short of the end or, for an endless animation, this lap's first keyframe.
  function restingTime({ endTime, delay, duration, currentIteration: lap, direction }) {
    if (endTime < Infinity) return endTime - 0.01;
    const backwards = direction.startsWith('alternate') && lap % 2 === 1;
    return delay + lap * duration + (backwards ? duration - 0.01 : 0.01);
  }

  // A long animation is only borrowed, since finishing it could dismiss a
  // toast or run out a countdown. Nor is anything shown away from where it
  // really is, since a click follows the picture.
  function stopAnimations() {
    const long = [];
    for (const animation of [...roots(document)].flatMap(root => root.getAnimations())) {
      const { playState, playbackRate: rate, currentTime: time, timeline, effect } = animation;
      if (playState !== 'running' || rate === 0 || !(timeline instanceof DocumentTimeline)) continue;
      const timing = effect.getComputedTiming();
      const left = rate > 0 ? (timing.endTime - time) / rate : time / -rate;
      if (left <= SHORT) animation.finish();
      else if (rate > 0 && time >= timing.delay && timing.duration < Infinity) long.push({ animation, rate, time, timing });
    }
    // Reads and writes are kept apart, so that layout runs twice and not per animation.
    const before = long.map(({ animation }) => look(animation));
    for (const { animation, timing } of long) {
      animation.playbackRate = 0; // pause() would cut a CSS animation off from animation-play-state
      animation.currentTime = restingTime(timing);
    }
    const after = long.map(({ animation }) => look(animation));
    long.forEach(({ animation, rate, time, timing }, i) => {
      const resume = () => {
        if (animation.playState !== 'idle') animation.currentTime = time; // unless the page has cancelled it
        animation.playbackRate = rate;
      };
      const travels = Math.hypot(after[i].x - before[i].x, after[i].y - before[i].y) > 2;
      if (timing.endTime < Infinity && (travels || after[i].opacity < before[i].opacity)) return resume();
      if (travels) animation.currentTime = time;
      state.undo.set(animation, resume);
    });
  }

  function loading() {
    return document.readyState !== 'complete' || document.fonts.status === 'loading' ||
      [...document.images].some(image => !image.complete && image.loading !== 'lazy');
  }

  // A hidden or off-screen document has no frames.
  function nextFrame() {
    return new Promise(done => {
      requestAnimationFrame(done);
      setTimeout(done, 100);
    });
  }

  if (restore) return leave();
  clearTimeout(state.holders.get(id));
  state.holders.set(id, setTimeout(leave, hold));
  hideCaret();
  stopAnimations();
  if (window === top) await nextFrame();
  const deadline = performance.now() + wait;
  while (loading()) {
    state.loadingSince ??= performance.now();
    if (performance.now() > Math.min(deadline, state.loadingSince + STALLED)) return;
    await nextFrame();
  }
  state.loadingSince = undefined;
}
