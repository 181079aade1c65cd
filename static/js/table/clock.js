// Draws the time that is left. The server keeps the real clock.

export class Clock {
  #timer = 0;

  constructor(element) {
    this.element = element;
    this.sand = element.querySelector(".sand");
    this.seconds = element.querySelector(".seconds");
  }

  // `clock` is {left, of} in milliseconds, as it stood at `heardAt`, or null.
  set(clock, heardAt) {
    clearInterval(this.#timer);
    this.element.classList.toggle("is-running", Boolean(clock));
    if (!clock) return;
    const draw = () => {
      const left = Math.max(0, Math.min(clock.of, clock.left - (performance.now() - heardAt)));
      this.sand.style.transform = `scaleX(${left / clock.of})`;
      const seconds = String(Math.ceil(left / 1000));
      if (this.seconds.textContent !== seconds) this.seconds.textContent = seconds; // each write costs a layout
      this.element.classList.toggle("is-low", left < clock.of / 4);
    };
    this.#timer = setInterval(draw, 250);
    draw();
  }
}
