// A season's form shows only the fields that mean something for its format and its way of scoring.

const form = document.querySelector(".season-form");
const placePoints = form.querySelector(".for-place_points");

function showWhatApplies() {
  const format = form.elements.format?.value;
  for (const part of format ? form.querySelectorAll("[data-not-for]") : []) {
    part.hidden = part.dataset.notFor.split(" ").includes(format);
  }
  const fitted = form.querySelector("[name=preset][value=fitted]");
  if (fitted && format) {
    const [was, is] = [!fitted.parentElement.hidden, format === "evenings"];
    fitted.parentElement.hidden = !is;
    if (!is && fitted.checked) form.elements.preset.value = "normal";
    if (is && !was && form.elements.preset.value === "normal") fitted.checked = true;
  }
  placePoints.hidden = form.elements.scoring.value !== "places" && !placePoints.querySelector(".errorlist");
  for (const group of form.querySelectorAll("details")) group.hidden = !group.querySelector(".field:not([hidden])");
}

form.addEventListener("change", showWhatApplies);
showWhatApplies();
