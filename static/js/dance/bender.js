// Lets a player bend a monkey, on the markup of templates/games/dance/bender.html.
//
// Drag a handle; or tap it and then tap where it should go; or step through the handles with Tab, Up and
// Down and turn them with Left and Right. The element fires "bending" while a limb moves, and "bent" when
// it is let go. Both bubble, with the pose as their detail.

import { limbOf, poseOf, setFace, setPose, step, wrap } from "./monkey.js";

const DRAWN = 94; // per cent of the element that the drawing fills, as in workshop.css
const KEY_STEP = 6;
const REACH = 36; // pixels from a handle's middle within which a finger takes it
const TAP = 6; // pixels that a tap may slip
const SLACK = 1.5; // a hand pulled further than this many forearms drags its elbow along

const direction = ([x, y], [toX, toY]) => wrap((Math.atan2(toY - y, toX - x) * 180) / Math.PI);
const distance = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);

export class Bender {
  #drag = null;
  #tapped = null;

  constructor(element) {
    this.element = element;
    this.svg = element.querySelector("svg.monkey");
    this.handles = [...element.querySelectorAll("[data-joint]")];
    element.addEventListener("pointerdown", (event) => this.#take(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("pointercancel", (event) => this.#release(event));
    // Or Chrome takes a quick drag for a fling, and swallows the next tap as the one that stops it.
    element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    element.addEventListener("keydown", (event) => this.#press(event));
    element.addEventListener("keyup", (event) => /Left|Right/.test(event.key) && this.#tell("bent"));
    this.show(this.pose);
  }

  get pose() {
    return poseOf(this.svg);
  }

  get isHeld() {
    return this.#drag !== null;
  }

  /** Where a joint would be on the page, were the monkey in this pose. */
  spot(joint, pose) {
    return new DOMPoint(...this.#place(joint, pose)).matrixTransform(this.svg.getScreenCTM());
  }

  /** Starts afresh, with nothing in hand. */
  reset(pose) {
    this.#drag = this.#tapped = null;
    this.#hold(null);
    this.show(pose);
  }

  show(pose) {
    setPose(this.svg, pose);
    const box = this.svg.viewBox.baseVal;
    this.handles.forEach((handle, joint) => {
      const [x, y] = this.#place(joint);
      handle.style.left = `${50 + (x / box.width) * DRAWN}%`;
      handle.style.top = `${50 + (y / box.height) * DRAWN}%`;
      handle.setAttribute("aria-valuenow", pose[joint]);
      handle.setAttribute("aria-valuetext", `${pose[joint]}°`);
    });
  }

  #place(joint, pose = this.pose) {
    const limb = limbOf(this.svg, pose, joint >> 1);
    return joint % 2 ? limb.end : limb.middle;
  }

  #point(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [x, y];
  }

  #tell(name) {
    this.element.dispatchEvent(new CustomEvent(name, { bubbles: true, detail: this.pose }));
  }

  #aim(joint, point) {
    const pose = this.pose;
    const limb = limbOf(this.svg, pose, joint >> 1);
    let pivot = joint % 2 ? limb.middle : limb.root;
    if (joint % 2 && distance(pivot, point) > limb.length * SLACK) {
      const pulled = step(point, direction(point, pivot), limb.length * SLACK);
      pose[joint - 1] = direction(limb.root, pulled);
      pivot = step(limb.root, pose[joint - 1], limb.length);
    }
    pose[joint] = direction(pivot, point);
    this.show(pose);
    this.#tell("bending");
  }

  #hold(joint) {
    this.handles.forEach((handle, index) => handle.classList.toggle("is-held", index === joint));
  }

  #take(event) {
    if (this.#drag || event.button) return;
    const point = this.#point(event);
    // Handles can overlap, so the nearest is taken and not the topmost.
    const gaps = this.handles.map((_, joint) => distance(this.#place(joint), point) * this.svg.getScreenCTM().a);
    const near = Math.min(...gaps) <= (this.#tapped === null ? REACH : REACH / 2);
    const joint = near ? gaps.indexOf(Math.min(...gaps)) : this.#tapped;
    if (joint === null) return;
    event.preventDefault();
    this.element.setPointerCapture(event.pointerId);
    this.#drag = { joint, pointer: event.pointerId, from: [event.clientX, event.clientY], moved: !near };
    this.#hold(joint);
    setFace(this.svg, "grin");
    if (!near) this.#aim(joint, point);
  }

  #move(event) {
    const drag = this.#drag;
    if (drag?.pointer !== event.pointerId) return;
    drag.moved ||= distance(drag.from, [event.clientX, event.clientY]) > TAP;
    if (drag.moved) this.#aim(drag.joint, this.#point(event));
  }

  #release(event) {
    const drag = this.#drag;
    if (drag?.pointer !== event.pointerId) return;
    this.#drag = null;
    this.#tapped = drag.moved || this.#tapped === drag.joint ? null : drag.joint;
    this.#hold(this.#tapped);
    setFace(this.svg, "smile");
    if (drag.moved) this.#tell("bent");
  }

  #press(event) {
    const joint = this.handles.indexOf(event.target);
    const next = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (joint < 0 || !(next || way)) return;
    event.preventDefault();
    if (next) return this.handles.at((joint + next) % this.handles.length).focus();
    const pose = this.pose;
    pose[joint] = wrap((Math.round(pose[joint] / KEY_STEP) + way) * KEY_STEP);
    this.show(pose);
    this.#tell("bending");
  }
}
