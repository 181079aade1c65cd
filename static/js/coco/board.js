// The pieces on the page. Coconuts have no identity here either: after a move each element is back in its space.

const SVG = "http://www.w3.org/2000/svg";
const RADIUS = 30; // in hundredths of the board's width, as in board.css

export const turned = (hour) => ((hour + 2) % 12) + 1;
export const hourOf = (element) => Number(element.dataset.hour);

// Where an hour is, in hundredths of the board's width from its middle.
export function pointAt(hour, radius = RADIUS) {
  const angle = (hour * Math.PI) / 6;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

export function svgElement(name, attributes, ...children) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

export class Board {
  constructor(stage) {
    this.stage = stage;
    this.root = stage.root.querySelector(".coco-table");
    this.overlay = this.find(".overlay");
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  all(selector) {
    return [...this.root.querySelectorAll(selector)];
  }

  nut(hour) {
    return this.find(`.nut[data-hour="${hour}"]`);
  }

  // The coconut, and in a replay what is inside it.
  piecesAt(hour) {
    return this.all(`.turntable [data-hour="${hour}"]`);
  }

  picture(name, className = "", sheet = this.root.dataset.art) {
    const use = svgElement("use", { href: `${sheet}#${name}` });
    return svgElement("svg", { class: className, "aria-hidden": "true" }, use);
  }

  avatarOf(seat) {
    return this.find(`#seat-${seat} .avatar`).cloneNode(true);
  }

  // Whether the seat whose eyes these are has that monkey.
  holds(colour) {
    return Boolean(this.find(`#seat-${this.stage.seat} .held[data-slot="${colour}"]`));
  }

  // Lays something over the coconut at `hour`.
  cover(hour, className, content) {
    const cover = Object.assign(document.createElement("div"), { className });
    cover.dataset.hour = hour;
    cover.append(content);
    this.overlay.append(cover);
    return cover;
  }

  // The ring stands on the odd hours or on the even ones. This puts it on those that include `hour`.
  alignWith(hour) {
    if (this.nut(hour)) return;
    this.all(".nut").forEach((nut, index) => {
      nut.dataset.hour = 2 * index + 2 - (hour % 2);
      nut.setAttribute("aria-label", this.root.dataset.coconutLabel.replace("#", nut.dataset.hour));
    });
  }

  showDie(face) {
    this.find("#die use").setAttribute("href", `${this.root.dataset.art}#die-${face}`);
  }

  markActing(isActing) {
    this.all(".coco-seat").forEach((card, seat) => card.classList.toggle("is-acting", isActing(seat)));
  }
}
