// Moves a stage through the frames of a finished match. stats/history/frames.py makes them.

// Long thinking is cut short, and quick moves are held long enough to be seen.
const SHORTEST_MS = 350;
const LONGEST_MS = 1800;
const ENDING = ["finale", "ending"];

export class Projector {
  playing = false;
  wanted = 0; // the frame asked for; the stage may still be on its way there
  #shown = null;
  #busy = false;
  #timer = 0;

  constructor(stage, { html, frames }, onChange) {
    let parts = {};
    this.frames = frames.map((frame) => {
      const changed = Object.fromEntries(Object.entries(frame.parts).map(([id, at]) => [id, html[at]]));
      parts = { ...parts, ...changed };
      return { ...frame, changed, parts };
    });
    // The places come one step after the last move, or they would cover it.
    const [before, last] = this.frames.slice(-2);
    const end = { ...last, events: [], changed: {}, parts: { ...last.parts }, isEnd: true };
    for (const id of ENDING.filter((each) => each in last.changed)) {
      end.changed[id] = last.changed[id];
      last.parts[id] = before.parts[id];
      delete last.changed[id];
    }
    this.frames.push(end);
    this.stage = stage;
    this.onChange = onChange;
  }

  get last() {
    return this.frames.length - 1;
  }

  // A move that these eyes could not see has no frame, and gives the one before it.
  frameOf(move) {
    return this.frames.findLastIndex((frame) => frame.n <= move && !frame.isEnd);
  }

  seek(index) {
    this.playing = false;
    this.#go(index);
  }

  toggle() {
    this.playing = !this.playing;
    if (!this.playing) this.#go(this.wanted);
    else this.#go(this.wanted === this.last ? 0 : this.wanted + 1);
  }

  async #go(index) {
    clearTimeout(this.#timer);
    this.wanted = Math.max(0, Math.min(this.last, index));
    if (this.wanted === this.last) this.playing = false;
    this.onChange();
    if (this.#busy) return;
    this.#busy = true;
    // Taps made during an animation add up to one jump.
    while (this.#shown !== this.wanted) await this.#show(this.wanted);
    this.#busy = false;
    if (this.playing) this.#goOnSoon();
  }

  async #show(index) {
    const { n, events, changed, parts, isEnd } = this.frames[index];
    const follows = this.#shown === index - 1;
    await this.stage.show(follows ? { n, events, parts: changed, isEnd } : { n, events: [], parts, whole: true, isEnd });
    this.#shown = index;
  }

  #goOnSoon() {
    const [now, next] = this.frames.slice(this.wanted);
    const gap = next.isEnd ? LONGEST_MS : Math.max(SHORTEST_MS, Math.min(LONGEST_MS, next.at - now.at));
    this.#timer = setTimeout(() => this.#go(this.wanted + 1), this.stage.scaled(gap));
  }
}
