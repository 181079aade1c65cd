// Lets a player bend a monkey, on the markup of templates/games/dance/bender.html.
//
// Drag a handle; or tap it and then tap where it should go; or step through the handles with Tab, Up and
// Down and turn them with Left and Right. The element fires "bending" while a limb moves, and "bent" when
// it is let go. Both bubble, with the pose as their detail. An element around it has the level's data-tolerance.

import { distance, limbOf, poseOf, setFace, setPose, wrap } from "./monkey.js";
import { lean, reach, swing } from "./reach.js";

const DRAWN = 94; // per cent of the element that the drawing fills, as in workshop.css
const KEY_STEP = 6;
const GRASP = 40; // pixels from a handle's middle within which a finger takes it
const ON_HANDLE = 16; // the same for a second tap, which may as well mean a place beside the handle
const TAP = 6; // pixels that a tap may slip
const SECOND_TAP_MS = 5000;

const limbNumber = (joint) => joint >> 1;
const isEnd = (joint) => joint % 2 === 1; // a hand or a foot

export class Bender {
  #touches = new Map(); // by pointer, so that two hands can pull two limbs
  #tapped = null; // the joint that waits for a second tap
  #tapTimer = 0;
  #leaned = new Set(); // limbs whose elbow or knee the player moved last

  constructor(element) {
    this.element = element;
    this.svg = element.querySelector("svg.monkey");
    this.handles = [...element.querySelectorAll("[data-joint]")];
    this.shapes = JSON.parse(element.dataset.shapes);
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
    return [...this.#touches.values()].some((touch) => touch.joint !== null);
  }

  /** Where a joint would be on the page, were the monkey in this pose. */
  spot(joint, pose) {
    return new DOMPoint(...this.#place(joint, pose)).matrixTransform(this.svg.getScreenCTM());
  }

  /** Starts afresh, with nothing in hand. */
  reset(pose) {
    this.#touches.clear();
    this.#leaned.clear();
    this.#awaitSecondTap(null);
    this.show(pose);
  }

  show(pose) {
    setPose(this.svg, pose);
    const box = this.svg.viewBox.baseVal;
    this.handles.forEach((handle, joint) => {
      const [x, y] = this.#place(joint, pose);
      handle.style.left = `${50 + (x / box.width) * DRAWN}%`;
      handle.style.top = `${50 + (y / box.height) * DRAWN}%`;
      handle.setAttribute("aria-valuenow", pose[joint]);
      handle.setAttribute("aria-valuetext", `${pose[joint]}°`);
    });
  }

  #place(joint, pose = this.pose) {
    const limb = limbOf(this.svg, pose, limbNumber(joint));
    return isEnd(joint) ? limb.end : limb.middle;
  }

  #point(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [x, y];
  }

  #tell(name) {
    this.element.dispatchEvent(new CustomEvent(name, { bubbles: true, detail: this.pose }));
  }

  #pixelsTo(joint, point) {
    return distance(this.#place(joint), point) * this.svg.getScreenCTM().a;
  }

  /** Handles can overlap, so this is the nearest and not the topmost. In doubt, a child means the hand. */
  #jointAt(point, within) {
    const gaps = this.handles.map((_, joint) => this.#pixelsTo(joint, point) * (isEnd(joint) ? 1 : 1.5));
    return Math.min(...gaps) <= within ? gaps.indexOf(Math.min(...gaps)) : null;
  }

  /** `from` is the pose in which the joint was taken, so that the way of the finger makes no difference. */
  #aim(joint, point, from) {
    const [number, pose] = [limbNumber(joint), this.pose];
    const limb = { ...limbOf(this.svg, from, number), shapes: this.shapes[number] };
    const way = [limb, point, Number(this.element.closest("[data-tolerance]").dataset.tolerance)];
    const angles = isEnd(joint) ? (this.#leaned.has(number) && swing(...way)) || reach(...way) : lean(...way);
    pose.splice(2 * number, 2, ...angles);
    this.show(pose);
    this.#tell("bending");
  }

  #letGo(joint) {
    if (isEnd(joint)) this.#leaned.delete(limbNumber(joint));
    else this.#leaned.add(limbNumber(joint));
    this.#tell("bent");
  }

  #markHeld() {
    const held = [this.#tapped, ...[...this.#touches.values()].map((touch) => touch.joint)];
    this.handles.forEach((handle, joint) => handle.classList.toggle("is-held", held.includes(joint)));
  }

  #awaitSecondTap(joint) {
    clearTimeout(this.#tapTimer);
    if (joint !== null) this.#tapTimer = setTimeout(() => this.#awaitSecondTap(null), SECOND_TAP_MS);
    this.#tapped = joint;
    this.#markHeld();
  }

  #take(event) {
    if (event.button) return;
    event.preventDefault();
    this.element.setPointerCapture(event.pointerId);
    const joint = this.#jointAt(this.#point(event), GRASP);
    this.#touches.set(event.pointerId, { joint, pose: this.pose, from: [event.clientX, event.clientY], moved: false });
    this.#markHeld();
    if (joint !== null) setFace(this.svg, "grin");
  }

  #move(event) {
    const touch = this.#touches.get(event.pointerId);
    if (!touch) return;
    touch.moved ||= distance(touch.from, [event.clientX, event.clientY]) > TAP;
    if (!touch.moved) return;
    // A drag moves only what is under it, whatever was tapped before.
    if (this.#tapped !== null) this.#awaitSecondTap(null);
    if (touch.joint !== null) this.#aim(touch.joint, this.#point(event), touch.pose);
  }

  #release(event) {
    const touch = this.#touches.get(event.pointerId);
    if (!touch) return;
    this.#touches.delete(event.pointerId);
    this.#markHeld();
    if (touch.joint !== null && !this.isHeld) setFace(this.svg, "smile");
    if (touch.moved && touch.joint !== null) this.#letGo(touch.joint);
    else if (!touch.moved && event.type === "pointerup") this.#tap(this.#point(event), touch.joint);
  }

  #tap(point, near) {
    const joint = this.#tapped;
    const isPlace = joint !== null && this.#isPlaceFor(joint, point);
    this.#awaitSecondTap(isPlace || near === joint ? null : near);
    if (!isPlace) return;
    this.#aim(joint, point, this.pose);
    this.#letGo(joint);
  }

  /** A second tap is no place to go if it is on the same handle, on another one, or far out of reach. */
  #isPlaceFor(joint, point) {
    const { root, length } = limbOf(this.svg, this.pose, limbNumber(joint));
    const under = this.#jointAt(point, ON_HANDLE) ?? joint;
    const isInReach = distance(root, point) <= length * (isEnd(joint) ? 2.5 : 1.5);
    return isInReach && under === joint && this.#pixelsTo(joint, point) > TAP;
  }

  #press(event) {
    const joint = this.handles.indexOf(event.target);
    const next = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (joint < 0 || !(next || way)) return;
    event.preventDefault();
    if (next) return this.handles[(joint + next + this.handles.length) % this.handles.length].focus();
    const pose = this.pose;
    pose[joint] = wrap((Math.round(pose[joint] / KEY_STEP) + way) * KEY_STEP);
    this.show(pose);
    this.#tell("bending");
  }
}
