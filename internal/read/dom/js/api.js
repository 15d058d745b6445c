// What Go may call. Each call, unless it is shared, sees the page afresh and keeps alive no element that has left it.

const calls = {
  read, texts, select, check, lift, hits, hitTest, outline, inspect, selectorsFor, portal, maskBoxes, elementOf, fold, tableOf, textIn,
  buildOf, listOf, hasChosen, seekOption, enableSemantics, tree,
  adoptRoot: (root) => void closedRoots.set(root.host, root),
  adoptRole(el, role, name) {
    computed.set(el, {role, name});
    probed.delete(el);
  },
  markProbed: () => opaqueElements().forEach((el) => probed.add(el)),
};

/** How long, in milliseconds, a run of searches may share what they have worked out about the page. */
const SHARED_FOR = 500;

/** The timer that ends such a run, while there is one. */
let sharing = null;

function endSharing() {
  clearTimeout(sharing);
  sharing = null;
  forget();
}

globalThis.descrySemantic = async (itsMasks, name, ...args) => {
  // Describing every element takes thousands of searches, and no input follows them.
  if (args[0]?.shared) {
    if (sharing === null) forget();
    sharing ??= setTimeout(endSharing, SHARED_FOR);
    masks = itsMasks;
    return calls[name](...args);
  }
  endSharing();
  resume(itsMasks);
  try {
    return await calls[name](...args);
  } finally {
    endSharing();
  }
};
