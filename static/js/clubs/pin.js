// Each tapped picture fills the next slot, and the last one sends the form.

import { speak } from "../voice.js";

const form = document.querySelector(".pin-slots");
const slots = [...form.querySelectorAll(".pin-slot")];
const freeSlot = () => slots.find((slot) => !slot.hasChildNodes());

document.querySelector(".pin-keys").addEventListener("click", (event) => {
  const key = event.target.closest("button");
  const slot = freeSlot();
  if (!key || !slot) return;
  const input = Object.assign(document.createElement("input"), { type: "hidden", name: "picture", value: key.value });
  slot.append(...key.cloneNode(true).childNodes, input);
  if (!freeSlot()) form.submit();
});

form.querySelector("[data-undo]").addEventListener("click", () => {
  for (const slot of slots) slot.replaceChildren();
});

speak(document.querySelector(".pin-hint").textContent.trim()); // never the pictures, which others would hear
