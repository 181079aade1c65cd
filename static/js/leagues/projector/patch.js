// A swap would restart every animation, so an update replaces only what has changed.
// An element with an id stays, with its own attributes, and has its children patched. Any other stays if it is the same.

export function patch(shown, fresh) {
  const unused = new Set(shown.children);
  const wanted = [...fresh.children].map((child) => {
    const kept = [...unused].find((old) => (child.id ? old.id === child.id : old.isEqualNode(child)));
    unused.delete(kept);
    if (kept && child.id) patch(kept, child);
    return kept ?? child;
  });
  for (const old of unused) old.remove();
  wanted.forEach((child, index) => {
    if (shown.children[index] !== child) shown.insertBefore(child, shown.children[index] ?? null);
  });
}
