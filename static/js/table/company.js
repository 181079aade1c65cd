// The others at the table: who is connected, and their reactions.

import { tone } from "../sound.js";

const REACTION_MS = 2200;

export function showPresence(root, here) {
  for (const face of root.querySelectorAll("[data-face]")) {
    const absent = here && "person" in face.dataset && !here.includes(Number(face.dataset.face));
    face.classList.toggle("is-absent", Boolean(absent));
  }
}

export function showReaction(stage, { seat, reaction }) {
  const source = document.querySelector(`[data-reaction-art="${reaction}"]`).content;
  const face = [...stage.root.querySelectorAll(`[data-face="${seat}"]`)].find((shown) => shown.offsetWidth);
  const box = (face ?? stage.root).getBoundingClientRect();
  const picture = source.querySelector("svg").cloneNode(true);
  picture.style.left = `${Math.max(0, Math.min(innerWidth - 64, box.left + box.width / 2 - 32))}px`;
  picture.style.top = `${Math.max(0, Math.min(innerHeight - 64, box.top + box.height / 2 - 32))}px`;
  stage.root.append(picture);
  stage.announce(`${face?.dataset.name ?? ""}: ${source.textContent.trim()}`);
  tone(500, { to: 900 });
  setTimeout(() => picture.remove(), REACTION_MS);
}

export function offerReactions(stage, line) {
  const buttons = stage.root.querySelectorAll("[data-reaction]");
  const rest = (resting) => buttons.forEach((button) => (button.disabled = resting));
  for (const button of buttons) {
    button.addEventListener("click", () => {
      line.send({ type: "react", seat: stage.seat, reaction: button.dataset.reaction });
      rest(true);
      setTimeout(rest, REACTION_MS, false);
    });
  }
}
