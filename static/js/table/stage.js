// Shows pushes one after another: first each event's animation, then the new HTML. Live tables and replays share it.
//
// A game's module exports a function that takes the stage and returns its hooks, all optional:
//   play(event, push)  animates one public event; the stage waits for the promise
//   shown(push)        the push's parts are on the page
//   refused(refusal)   the last move did not count, so its instant effect must be undone

import "../measure.js";
import { speak } from "../voice.js";

const MOST_EVENTS_BEHIND = 3; // a page that is further behind keeps its news to itself

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Stage {
  prompt = null; // the token of what this seat is being asked
  prompts = {}; // on a shared device: the token of each seat that is asked. `seat` is then the first of them.
  #task = ""; // the game's
  #ownTask = ""; // what a veil asks for instead
  #said = "";
  #queue = Promise.resolve();
  #backlog = 0; // events that wait to be shown

  // `send(move, seat)` says whether the move went out. A replay has none.
  static async open(root, { send = () => false, onSeen = () => {}, onShown = () => {} } = {}) {
    const stage = Object.assign(new Stage(), { root, send, onSeen, onShown });
    stage.seat = root.dataset.seat === "" ? null : Number(root.dataset.seat);
    stage.shared = "seats" in root.dataset;
    stage.seats = (root.dataset.seats ?? root.dataset.seat).split(" ").filter(Boolean).map(Number);
    stage.key = root.dataset.key;
    stage.live = "socket" in root.dataset;
    stage.guided = "guided" in root.dataset;
    stage.waitScale = Number(root.dataset.waitScale ?? 1);
    stage.game = (await import(root.dataset.module)).default(stage);
    return stage;
  }

  get reducedMotion() {
    return calm.matches;
  }

  // How long something that is meant to take `ms` takes here. A page that is far behind hurries, and skips nothing.
  scaled(ms) {
    return ms * this.waitScale * (this.#backlog > 40 ? 0.25 : this.#backlog > 10 ? 0.5 : 1);
  }

  wait(ms) {
    return new Promise((resolve) => setTimeout(resolve, this.scaled(ms)));
  }

  // Tells screen readers.
  announce(words) {
    const log = this.root.querySelector("[data-announcer]");
    const line = Object.assign(document.createElement("p"), { textContent: words });
    log.append(line);
    // Not kept, or the log would be a list of the moves to remember.
    setTimeout(() => line.remove(), 4000);
  }

  // Says aloud what to do now. Anyone in the room hears it, so it never holds a secret.
  // It is said once, however often it is given, and lasts until the next task or prompt.
  say(task) {
    this.#task = task;
    this.#sayTask();
  }

  // Takes the place of the game's task, until it is "".
  sayInstead(task) {
    this.#ownTask = task;
    if (task) this.#sayTask();
  }

  #sayTask() {
    const task = this.#ownTask || this.#task;
    if (this.live && task !== this.#said) speak(task);
    this.#said = task;
  }

  show(push) {
    this.#backlog += push.events.length;
    this.#queue = this.#queue.then(() => this.#show(push)).catch(reportError);
    return this.#queue;
  }

  // Runs after all that is queued.
  afterwards(action) {
    this.#queue = this.#queue.then(action).catch(reportError);
  }

  async #show(push) {
    if ((push.prompt ?? null) !== this.prompt) {
      this.sayInstead("");
      this.say("");
    }
    for (const [index, event] of push.events.entries()) {
      await whenVisible();
      this.announce(event.words);
      const isFresh = !push.whole && this.#backlog - push.events.length <= MOST_EVENTS_BEHIND;
      if (isFresh && push.spoken?.[index]) speak(push.spoken[index], "news");
      this.root.dispatchEvent(new CustomEvent("table:event", { detail: event, bubbles: true }));
      try {
        await this.game.play?.(event, push);
      } catch (error) {
        reportError(error); // a broken animation must not freeze the table
      }
      this.#backlog--;
      if (event.n && event.n !== push.events[index + 1]?.n) this.onSeen(event.n);
    }
    for (const [id, html] of Object.entries(push.parts)) swapIn(id, html);
    this.seat = push.seat ?? this.seat;
    this.prompts = push.prompts ?? {};
    this.prompt = push.prompt ?? null;
    this.root.dataset.prompt = this.prompt ?? "";
    this.root.dataset.n = push.n;
    this.onSeen(push.n);
    this.onShown(push);
    this.game.shown?.(push);
    this.#sayTask();
  }
}

export function swapIn(id, html) {
  htmx.swap(`#${id}`, html, { swapStyle: "outerHTML", swapDelay: 0, settleDelay: 0 });
}

// A swap played in a hidden tab would be a swap missed.
function whenVisible() {
  if (!document.hidden) return undefined;
  return new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}
