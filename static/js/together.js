// Picking faces and a game, for children who cannot read: the question is spoken, and so is each tap.

import { tone } from "./sound.js";
import { speak } from "./voice.js";

const question = document.querySelector("[data-say]");
const ask = () => speak(question.textContent.trim());
question.addEventListener("click", ask);
ask();

const form = document.querySelector("form[data-most]");
const ticked = () => [...form.querySelectorAll("input:checked")];

function showPicked() {
  const faces = ticked().map((box) => box.parentNode.querySelector(".avatar").cloneNode(true));
  form.querySelector("[data-picked]").replaceChildren(...faces);
  form.querySelector("[type=submit]").disabled = !faces.length;
}

document.addEventListener("change", ({ target: box }) => {
  const face = box.closest(".face");
  if (!face) return;
  if (form && ticked().length > Number(form.dataset.most)) {
    box.checked = false;
    speak(form.dataset.full);
  } else if (box.checked) {
    speak(face.dataset.said ?? face.textContent.trim());
  }
  tone(box.checked ? 660 : 330, { type: "triangle" });
  if (form) showPicked();
});

// Back brings the ticks back without an event of their own.
if (form) addEventListener("pageshow", showPicked);
if (form) showPicked();
