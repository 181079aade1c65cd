// Picking a card and bending the monkey. The card stays in this browser: the server gets angles alone.

import { recall, remember } from "../remember.js";
import { Bender } from "./bender.js";
import { parsePose, setCard } from "./monkey.js";
import { squeak } from "./sounds.js";

const DRAFT_GAP_MS = 250; // a run of key presses goes out as a few drafts

export class Workshop {
  card = null;
  #round = null;
  #unconfirmed = false; // this page has bent further than the server has said it knows
  #timer = 0;
  #sentAt = -Infinity;

  constructor(stage, board, onChange) {
    Object.assign(this, { stage, board, onChange, key: `dance:${stage.key}:${stage.seat}` });
    this.model = board.querySelector(".model");
    this.bender = new Bender(board.querySelector(".bender"));
    this.rest = String(this.bender.pose);
    this.model.addEventListener("click", () => this.pick(null));
    board.addEventListener("bending", () => {
      this.#unconfirmed = true;
      this.#offerReady();
    });
    board.addEventListener("bent", () => {
      squeak();
      this.#sendDraft();
    });
  }

  get isOpen() {
    return this.board.classList.contains("is-bending");
  }

  pick(card) {
    remember(this.key, { round: this.#round, card });
    this.#showCard(card);
    squeak();
    this.onChange();
  }

  ready() {
    clearTimeout(this.#timer);
    this.board.classList.remove("is-bending");
    this.stage.send({ type: "ready", pose: this.bender.pose });
  }

  /** After each push. `whole` says that the line is new, so a draft may have been lost. */
  update({ round, bending, whole }) {
    const draft = parsePose(this.board.querySelector("#draft").dataset.draft);
    if (!bending) {
      clearTimeout(this.#timer);
      this.board.classList.remove("is-bending");
      return;
    }
    if (round !== this.#round) {
      const stored = recall(this.key);
      this.card = stored?.round === round ? stored.card : null;
      this.#round = round;
      this.#unconfirmed = false;
      this.bender.reset(draft);
    } else if (String(draft) === String(this.bender.pose)) {
      this.#unconfirmed = false;
    } else if (!this.#unconfirmed && !this.bender.isHeld) {
      this.bender.show(draft); // bent in another tab
    } else if (whole) {
      this.#sendDraft();
    }
    this.#showCard(this.card);
    this.#offerReady();
  }

  forget() {
    remember(this.key, null);
  }

  // Ready is final and the resting pose matches no card, so a tap before any bending would only cost the round.
  #offerReady() {
    this.board.querySelector("#ready")?.toggleAttribute("disabled", String(this.bender.pose) === this.rest);
  }

  #showCard(card) {
    this.card = card;
    this.board.classList.toggle("is-bending", card !== null);
    if (card !== null) setCard(this.model, card);
  }

  #sendDraft() {
    clearTimeout(this.#timer);
    const wait = this.#sentAt + DRAFT_GAP_MS - performance.now();
    if (wait > 0) {
      this.#timer = setTimeout(() => this.#sendDraft(), wait);
    } else {
      this.#sentAt = performance.now();
      this.stage.send({ type: "draft", pose: this.bender.pose });
    }
  }
}
