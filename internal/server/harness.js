async ({step, masks, point}) => {
  const freeze = FREEZE;
  const judge = (window[Symbol.for('descry.judge')] ??= (JUDGE)({}));

  // The judge sees one document. Frames of the same origin are searched from here.
  function framedMasks(doc, x, y) {
    return [...doc.querySelectorAll('iframe, frame')].filter((frame) => frame.contentDocument).flatMap((frame) => {
      const outer = frame.getBoundingClientRect();
      const [left, top] = [x + outer.x + frame.clientLeft, y + outer.y + frame.clientTop];
      const css = ['input[type=password]', ...masks].filter((selector) => CSS.supports(`selector(:is(${selector}))`));
      const boxes = [...frame.contentDocument.querySelectorAll(`:is(${css})`)].map((el) => el.getBoundingClientRect());
      return [...boxes.map((r) => ({x: left + r.x, y: top + r.y, w: r.width, h: r.height})), ...framedMasks(frame.contentDocument, left, top)];
    });
  }

  async function describe() {
    const {boxes, invalid} = await judge('maskBoxes', masks);
    if (invalid) throw new Error(`descry: invalid selector in a mask: ${invalid}`);
    const view = visualViewport;
    return {
      url: location.href,
      viewport: view.scale === 1 ? {width: innerWidth, height: innerHeight} : {width: view.width, height: view.height},
      masks: [...boxes, ...framedMasks(document, 0, 0)].map((b) => ({...b, x: b.x - view.offsetLeft, y: b.y - view.offsetTop})),
    };
  }

  const frame = () => new Promise((done) => (requestAnimationFrame(done), setTimeout(done, 100)));
  switch (step) {
    case 'freeze':
      await freeze({});
      return describe();
    case 'restore':
      return describe().finally(() => freeze({restore: true}));
    case 'hit':
      await frame();
      return {blocked: (await judge('hitTest', point)).blocked ?? ''};
    case 'hold':
      await frame();
      await frame();
      return {};
  }
  throw new Error(`descry: there is no step ${step}`);
}
