// Notes where each click lands and then swallows it, so that every step starts from the same page.
(() => {
  window.alert = () => {}; // the demo script of AdminLTE 3 opens one
  history.pushState = () => {}; // under the base element, a new hash would change the path too
  const targets = [];
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
    addEventListener(type, (event) => {
      if (type === 'click') targets.push(event.target);
      if (!type.startsWith('pointer')) event.preventDefault();
      event.stopImmediatePropagation();
    }, true);
  }

  /** Resolves once the page has loaded and no element has come or gone for a while. */
  window.quiet = async () => {
    const pause = 400; // ms
    for (let before = -1, now; (now = document.all.length) !== before || document.readyState !== 'complete'; before = now) {
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  };

  /** Grades the clicks since the last call against a CSS selector, which is "" for an element that has gone. */
  window.grade = (want) => {
    const clicks = targets.splice(0);
    scrollTo({top: 0, behavior: 'instant'});
    if (!clicks.length) return 'refused';
    const isWanted = (el) => want && (el.closest(want) || el.closest('label')?.control?.matches(want));
    return clicks.every(isWanted) ? 'right' : 'wrong';
  };

  /** Reports whether a new selector is missing, or rests on a position, a badge, a figure or another control's text. */
  window.leans = (selector, want) => {
    const el = document.querySelector(want);
    const texts = (all) => [...all].map((e) => e.textContent.trim()).filter(Boolean);
    const badges = texts(el.querySelectorAll('.badge, .label'));
    const others = texts([...document.querySelectorAll('a, button')].filter((e) => !e.contains(el) && !el.contains(e) && e.textContent.trim() !== el.textContent.trim()));
    const holders = [...selector.matchAll(/:text-is\("(.*?)"\)\) >>/g)].map((match) => match[1]);
    const words = [...selector.matchAll(/(?:name=|text=|is\()"(.*?)"/g)].flatMap((match) => match[1].split(' '));
    return !selector || selector.includes(':nth-') || badges.some((badge) => words.includes(badge)) || holders.some((text) => /^\d+$/.test(text) || others.includes(text));
  };

  /** Reports whether a selector still matches the wanted element, and no other that is shown. */
  window.isIntact = (selector, want) => {
    const byPath = () => {
      const found = document.evaluate(selector, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      return Array.from({length: found.snapshotLength}, (_, i) => found.snapshotItem(i));
    };
    const all = /^[/(]/.test(selector) ? byPath() : [...document.querySelectorAll(selector)];
    const shown = all.filter((el) => el.checkVisibility());
    return Boolean(want && shown.length === 1 && shown[0].closest(want));
  };
})();
