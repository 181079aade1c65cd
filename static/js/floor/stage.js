// Draws the dance: the row, the monkey and the beat.

import { glide, setFace, stillness } from "../dance/monkey.js";
import { beatMs } from "./dance.js";

const FIRST_STEPS = 4;

export class Stage {
  #cards = null;
  #pose = null;
  #position = null;

  constructor(form, { poses, rest }) {
    Object.assign(this, { form, poses, rest });
    this.king = form.querySelector(".floor-king");
    this.row = form.querySelector(".floor-row");
  }

  /** Cheap when nothing has changed. */
  draw(dance, { phase, step, count }) {
    const cards = dance.cards.join();
    const position = [cards, phase, step, count].join();
    if (position === this.#position) return;
    if (cards !== this.#cards) this.#drawRow(dance.cards);
    [this.#cards, this.#position] = [cards, position];

    Object.assign(this.form.dataset, { phase, step, count });
    this.row.querySelectorAll(".floor-card").forEach((card, index) => {
      card.setAttribute("aria-current", index === step ? "step" : "false");
    });
    this.form.querySelectorAll(".floor-beats span").forEach((beat, index) => {
      beat.classList.toggle("is-now", index + 1 === count);
    });
    this.form.querySelector(".floor-count").textContent = phase === "count-in" && count ? count : "";
    // With the drums on, a screen reader would only talk over them.
    const speaks = phase === "silent" && dance.cards.length;
    this.form.querySelector(".floor-words").textContent = speaks ? this.#words(step, dance.cards) : "";
    this.#move(dance, phase, step, count);
  }

  #move(dance, phase, step, count) {
    const pose = phase === "count-in" ? this.rest : (this.poses[dance.cards[step]] ?? this.rest);
    if (pose !== this.#pose) glide(this.king, pose, Math.min(260, beatMs(dance) * 0.6));
    this.#pose = pose;
    setFace(this.king, phase === "dancing" ? (step % 2 ? "aah" : "ooh") : "grin");
    if (count && !stillness.matches) this.king.animate({ transform: ["scale(1.03, 0.95)", "none"] }, beatMs(dance) / 2);
  }

  #words(step, cards) {
    return this.form.dataset.stepWords.replace("{number}", step + 1).replace("{count}", cards.length);
  }

  #drawRow(cards) {
    const items = cards.map((card, step) => {
      const item = this.form.querySelector("template").content.firstElementChild.cloneNode(true);
      const picture = item.querySelector("use");
      picture.setAttribute("href", picture.getAttribute("href").replace(/\d+$/, card));
      item.firstElementChild.value = step;
      item.firstElementChild.setAttribute("aria-label", this.#words(step, cards));
      return item;
    });
    while (items.length < FIRST_STEPS) {
      const gap = Object.assign(document.createElement("li"), { className: "is-empty" });
      gap.setAttribute("aria-hidden", "true");
      items.push(gap);
    }
    this.form.classList.toggle("has-steps", cards.length > 0);
    this.row.classList.toggle("is-long", cards.length > FIRST_STEPS);
    this.row.replaceChildren(...items);
  }
}
