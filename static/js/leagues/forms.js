// Long lists of check boxes: tick all, tick none, and how many are ticked.

const boxes = (name) => [...document.getElementsByName(name)];

function count() {
  for (const counter of document.querySelectorAll("[data-count-of]")) {
    counter.textContent = boxes(counter.dataset.countOf).filter((box) => box.checked).length;
  }
}

document.addEventListener("change", count);
document.addEventListener("click", ({ target }) => {
  const { tickAll, tickNone } = target.dataset;
  if (!tickAll && !tickNone) return;
  for (const box of boxes(tickAll ?? tickNone)) if (!("extra" in box.dataset)) box.checked = Boolean(tickAll);
  count();
});

// <button data-busy="Planning…">: planning can take seconds, and a second tap must not start it again.
document.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.dataset.busy) return;
  const label = submitter.textContent;
  Object.assign(submitter, { textContent: submitter.dataset.busy, disabled: true });
  addEventListener("pageshow", () => Object.assign(submitter, { textContent: label, disabled: false }));
});
