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

// <input class="with-scores"> shows the fields for scores. Going back to a page may tick it without an event.
function showScores() {
  for (const box of document.querySelectorAll(".with-scores")) box.form.classList.toggle("has-scores", box.checked);
}
document.addEventListener("change", showScores);
addEventListener("pageshow", showScores);
showScores();

// <button data-busy="Planning…">: planning can take seconds, and a second tap must not start it again.
document.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.dataset.busy) return;
  const label = submitter.textContent;
  Object.assign(submitter, { textContent: submitter.dataset.busy, disabled: true });
  addEventListener("pageshow", () => Object.assign(submitter, { textContent: label, disabled: false }));
});

// <button data-opens="the id of a drawer">
document.addEventListener("click", ({ target }) => {
  const drawer = document.getElementById(target.closest("[data-opens]")?.dataset.opens);
  if (!drawer) return;
  drawer.open = true;
  drawer.querySelector("summary").focus();
  drawer.scrollIntoView();
});

// Time passes and tables get stuck without any news, so a live part that holds `data-ages` looks again.
const LOOK_AGAIN_MS = 10_000;
setInterval(() => {
  const live = document.querySelector("[data-ages]")?.closest("[data-news]");
  if (live && !document.hidden) htmx.trigger(live, "news");
}, LOOK_AGAIN_MS);

// <form data-after="an id">: ticks that are not saved yet would be lost, and absent children seated.
document.addEventListener("submit", (event) => {
  const first = document.getElementById(event.target.dataset.after);
  if (!first || [...first.querySelectorAll("[type=checkbox]")].every((box) => box.checked === box.defaultChecked)) return;
  event.preventDefault();
  first.closest("details").open = true;
  first.querySelector("[data-unsaved]").hidden = false;
  first.querySelector("[type=submit]").focus();
});
