// <button data-step="-1"> beside a number field: a tap in place of a phone's keyboard.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const field = button.parentElement.querySelector("input");
  const stepped = Number(field.value) + Number(button.dataset.step);
  field.value = Math.min(Math.max(stepped, Number(field.min)), Number(field.max));
});
