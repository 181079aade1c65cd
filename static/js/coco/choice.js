// Turns taps and keys into a move. A move takes up to three steps: the joker's action, a coconut, and a second
// coconut or a colour.

import { hourOf } from "./board.js";
import { sounds } from "./sounds.js";

const PICKS_A_COCONUT = ["look", "swap", "second", "guess", "colour"];
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export class Choice {
  action = null; // roll, close, look, swap, guess, or joker until one of the last three is chosen
  hour = null;
  #prompt = null;
  #sent = false;
  #byKeyboard = false;
  #hinted = new Set(); // the steps whose hint has been spoken

  constructor(board, onStep) {
    Object.assign(this, { board, onStep, stage: board.stage });
    board.root.addEventListener("click", ({ target }) => this.#tap(target.closest("button")));
    board.root.addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keydown", () => (this.#byKeyboard = true), { capture: true });
    addEventListener("pointerdown", () => (this.#byKeyboard = false), { capture: true });
  }

  get step() {
    if (this.hour === null) return this.action;
    return { swap: "second", guess: "colour" }[this.action] ?? this.action;
  }

  // A half-made choice outlives any push that leaves the question as it was.
  refresh() {
    if (this.stage.prompt !== this.#prompt) return this.#restart();
    this.#draw();
    if (this.action && document.activeElement === document.body) this.#focus();
  }

  undo() {
    if (this.#sent) this.#restart();
  }

  #restart() {
    this.#prompt = this.stage.prompt;
    this.#sent = false;
    for (const pressed of this.board.all(".is-pressed")) pressed.classList.remove("is-pressed");
    this.#begin(this.#prompt ? this.board.find("#ask").dataset.kind : null);
  }

  // While the board moves there is nothing to choose.
  suspend() {
    this.#prompt = undefined;
    this.action = this.hour = null;
    this.#draw();
  }

  #begin(action, hour = null) {
    Object.assign(this, { action, hour });
    this.#draw();
    if (!action) return;
    this.#tell(this.board.find("#ask .say:not([hidden])"));
    this.#focus();
  }

  // Screen readers get the exact words, which may be a secret. The voice gets a child's, which never are.
  #tell(task) {
    const exact = task.querySelector(".visually-hidden") ?? task;
    this.stage.announce(exact.textContent.trim().replace(/\s+/g, " "));
    const { say, hint } = task.dataset;
    this.stage.say(hint && !this.#hinted.has(this.step) ? `${say} ${hint}` : say);
    this.#hinted.add(this.step);
  }

  #tap(button) {
    if (!button || !this.action || this.#sent) return;
    sounds.tap();
    if (button.dataset.action) {
      this.#begin(button.dataset.action);
    } else if (button.dataset.colour) {
      this.#send({ type: "guess", hour: this.hour, colour: Number(button.dataset.colour) }, button, "is-pressed");
    } else if (button.dataset.hour) {
      this.#tapCoconut(button, hourOf(button));
    } else if (this.action === "close") {
      this.board.find(".opened")?.classList.add("is-pressed");
    }
  }

  // A second tap on the chosen coconut changes nothing, since children tap twice. The back button takes a choice back.
  #tapCoconut(nut, hour) {
    if (hour === this.hour) return;
    if (this.action === "look") this.#send({ type: "look", hour }, nut, "is-opening");
    else if (this.step === "second") this.#send({ type: "swap", a: this.hour, b: hour }, nut, "is-chosen");
    else this.#begin(this.action, hour);
  }

  #send(move, control, effect) {
    this.#sent = true;
    control.classList.add(effect);
    this.stage.send(move);
  }

  #press(event) {
    if (event.key === "Escape" && this.action && !this.#sent) {
      if (this.hour === null) this.#restart();
      else this.#begin(this.action);
    } else if (event.key in ARROWS && event.target.matches(".nut, .tray button")) {
      const row = [...event.target.parentElement.querySelectorAll("button:enabled")];
      row.at((row.indexOf(event.target) + ARROWS[event.key]) % row.length).focus();
      event.preventDefault();
    }
  }

  #draw() {
    const { board, step } = this;
    board.root.dataset.choosing = step ?? "";
    if (this.#sent && step) return;
    for (const nut of board.all("button.nut")) {
      const chosen = hourOf(nut) === this.hour;
      nut.disabled = !PICKS_A_COCONUT.includes(step);
      nut.classList.remove("is-opening");
      nut.classList.toggle("is-chosen", chosen);
      nut.setAttribute("aria-pressed", chosen);
    }
    for (const element of step ? board.all("[data-steps]") : []) {
      element.hidden = !element.dataset.steps.split(" ").includes(step);
    }
    board.root.classList.toggle("can-go-back", Boolean(step && board.find(".back:not([hidden])")));
    this.onStep(this);
  }

  // Takes the keyboard to where the next step is, unless it is busy elsewhere, as in the menu.
  #focus() {
    const active = document.activeElement;
    if (active !== document.body && !this.board.root.contains(active)) return;
    const next = this.board.find("button#die, .tray:not([hidden]) button:enabled");
    const coconut = active.matches(".nut:enabled") ? active : this.board.find(".nut:enabled");
    (next ?? coconut)?.focus({ preventScroll: true, focusVisible: this.#byKeyboard });
  }
}
