// What Go may call. Each call sees the page afresh and keeps alive no element that has left it.

const calls = {
  search, select, check, lift, hits, hitTest, outline, inspect, selectorsFor, portal, maskBoxes, elementOf, fold,
  readingOrder: (boxes) => inReadingOrder([...boxes.keys()], (i) => new DOMRect(boxes[i].x, boxes[i].y, boxes[i].w, boxes[i].h)),
  adoptRoot: (root) => void closedRoots.set(root.host, root),
  adoptRole(el, role, name) {
    computed.set(el, {role, name});
    probed.delete(el);
  },
  markProbed: () => opaqueElements().forEach((el) => probed.add(el)),
};

globalThis.descrySemantic = async (itsMasks, name, ...args) => {
  resume(itsMasks);
  try {
    return await calls[name](...args);
  } finally {
    forget();
  }
};
