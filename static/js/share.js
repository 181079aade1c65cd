// <button data-share="id of a hidden input with the address" data-title="…" data-copied="…"><span>Share</span></button>

const COPIED_SHOWN_MS = 3000;

// Over plain HTTP, as on a club's wifi, browsers offer neither sharing nor the clipboard's own interface.
// The old command works there. Where it fails too, the address stays selected, to be copied by hand.
function copy(button, field) {
  field.hidden = false;
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  if (!document.execCommand("copy")) return;
  field.hidden = true;
  button.focus();
  const label = button.querySelector("span");
  button.dataset.label ??= label.textContent;
  label.textContent = button.dataset.copied;
  setTimeout(() => (label.textContent = button.dataset.label), COPIED_SHOWN_MS);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-share]");
  if (!button) return;
  const field = document.getElementById(button.dataset.share);
  /* eslint-disable floor/js -- copying stands in for it */
  if (!navigator.share) return copy(button, field);
  navigator.share({ title: button.dataset.title, url: field.value }).catch(({ name }) => {
    // These two mean that the sheet was shut, or is still open after a double tap.
    if (name !== "AbortError" && name !== "InvalidStateError") copy(button, field);
  });
});
