// Picking a card and bending the monkey. The card stays in this browser: the server gets angles alone.
//
// The workshop is built for each turn and taken out of the page after it, so the next child on a shared
// device finds nothing. There, the card is not stored either.

import { recall, remember } from "../remember.js";
import { Bender } from "./bender.js";
import { parsePose, setCard } from "./monkey.js";
import { squeak } from "./sounds.js";

const DRAFT_GAP_MS = 250; // a run of key presses goes out as a few drafts
const DOUBLE_TAP = { ms: 600, pixels: 40 };

export class Workshop {
  bender = null;
  helped = false;
  #work = null; // {round, seat, card, pose}: one turn's work, which outlasts a break or a drop of the line
  #unconfirmed = false; // this page has bent further than the server has said it knows
  #timer = 0;
  #sentAt = -Infinity;
  #lastTap = null;

  constructor(stage, board, onChange) {
    Object.assign(this, { stage, board, onChange, element: board.querySelector(".workshop") });
    this.key = stage.shared ? null : `dance:${stage.key}:${stage.seat}`;
    this.element.addEventListener("click", (event) => event.target.closest(".model") && this.pick(null, event));
    board.addEventListener("bending", () => {
      this.#unconfirmed = true;
      this.#offerReady();
    });
    board.addEventListener("bent", () => {
      squeak();
      this.#sendDraft();
    });
    // Back can bring a page up again just as it was left.
    addEventListener("pagehide", () => {
      if (!stage.shared) return;
      this.#close();
      this.#work = null;
      board.querySelector("#call").removeAttribute("data-asked"); // or it would open again with the last draft
    });
  }

  get card() {
    return this.#work?.card ?? null;
  }

  get isOpen() {
    return this.bender !== null && this.card !== null;
  }

  pick(card, event) {
    if (this.#isSecondTap(event)) return;
    this.#lastTap = event;
    this.#work.card = card;
    if (this.key) remember(this.key, { round: Number(this.#work.round), card });
    squeak();
    this.onChange();
  }

  ready(event) {
    if (this.#isSecondTap(event)) return false;
    clearTimeout(this.#timer);
    this.stage.send({ type: "ready", pose: this.bender.pose }, this.#work.seat);
    return true;
  }

  /** After each change. `turn` is the seat that is to bend. `whole` says that the line is new, so a draft may be lost. */
  update({ round, phase, turn, bending, whole }) {
    const isAnothers = this.#work && (this.#work.round !== round || this.#work.seat !== Number(turn));
    if (!bending || isAnothers) this.#close();
    // During a break nobody has the turn, and the work is kept.
    if (isAnothers && (turn || phase !== "bend" || !this.stage.veiled)) this.#work = null;
    if (!bending) return;
    const draft = parsePose(this.board.querySelector("#draft").dataset.draft);
    const isNew = !this.bender;
    if (isNew) this.#open(round, Number(turn), draft);
    if (String(draft) === String(this.bender.pose)) {
      this.#unconfirmed = false;
    } else if (!this.#unconfirmed && !this.bender.isHeld) {
      this.bender.show(draft); // bent in another tab
    } else if (whole || isNew) {
      this.#sendDraft();
    }
    if (this.card !== null) setCard(this.element.querySelector(".model"), this.card);
    this.#offerReady();
  }

  forget() {
    if (this.key) remember(this.key, null);
  }

  #open(round, seat, draft) {
    const template = this.board.querySelector(`[data-workshop="${seat}"]`);
    this.element.replaceChildren(template.content.cloneNode(true));
    this.helped = "helped" in template.dataset;
    this.bender = new Bender(this.element.querySelector(".bender"));
    this.rest = String(this.bender.pose);
    this.#unconfirmed = this.#work !== null;
    const stored = this.key && recall(this.key);
    this.#work ??= { round, seat, card: stored?.round === Number(round) ? stored.card : null, pose: draft };
    this.bender.reset(this.#work.pose);
  }

  #close() {
    if (!this.bender) return;
    clearTimeout(this.#timer);
    this.#work.pose = this.bender.pose;
    this.bender = this.#lastTap = null;
    this.element.replaceChildren();
    this.board.dispatchEvent(new Event("workshop-closed"));
  }

  // The cards and the workshop take each other's place, so the second tap of two would undo the first.
  #isSecondTap({ detail, timeStamp, clientX, clientY }) {
    const last = this.#lastTap;
    if (!last || !detail || timeStamp - last.timeStamp > DOUBLE_TAP.ms) return false;
    return Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP.pixels;
  }

  // Ready is final and the resting pose matches no card, so a tap before any bending would only cost the round.
  #offerReady() {
    this.board.querySelector("#ready")?.toggleAttribute("disabled", String(this.bender.pose) === this.rest);
  }

  #sendDraft() {
    clearTimeout(this.#timer);
    const wait = this.#sentAt + DRAFT_GAP_MS - performance.now();
    if (wait > 0) {
      this.#timer = setTimeout(() => this.#sendDraft(), wait);
    } else {
      this.#sentAt = performance.now();
      this.stage.send({ type: "draft", pose: this.bender.pose }, this.#work.seat);
    }
  }
}
