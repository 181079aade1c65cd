// Coco Crazy's hooks for the stage.

import { Board } from "./board.js";
import { Choice } from "./choice.js";
import { Guide } from "./guide.js";
import * as motion from "./motion.js";
import { Peeks } from "./peeks.js";
import { sounds } from "./sounds.js";

const TAKES_TIME = ["roll", "swap", "turn", "guess"];
const hourIn = (event) => event.hour ?? event.a ?? event.hours?.[0];

export default function cocoTable(stage) {
  const board = new Board(stage);
  const peeks = new Peeks(board);
  const guide = stage.guided && stage.live ? new Guide(board) : null;
  const choice = new Choice(board, (step) => guide?.point(step));
  let restingDie = null;
  let shutTimer = 0;

  // The panel tells of the event, in place of a question that may be long past.
  function present({ seat, words }, withWords = true) {
    board.root.classList.add("is-moving");
    choice.suspend();
    board.markActing((other) => other === seat);
    const text = Object.assign(document.createElement("span"), { textContent: withWords ? words : "" });
    board.find(".caption").replaceChildren(seat === undefined ? board.picture("die-turn") : board.avatarOf(seat), text);
  }

  async function play(event, push) {
    const [, ...later] = push.events.slice(push.events.indexOf(event));
    const isLatest = !later.some(({ type }) => TAKES_TIME.includes(type));
    // A page that is catching up already has the ring as it stands after the missed turns.
    const hour = [event, ...later].map(hourIn).find(Boolean);
    if (hour) board.alignWith(hour);
    if (TAKES_TIME.includes(event.type)) clearCovers();

    // A coconut is open for a few seconds only, so nothing may keep its owner waiting.
    const opensNow = isLatest && Boolean(push.prompt?.startsWith("close"));
    if (event.type === "look") {
      if (!(opensNow && event.seat === stage.seat)) peeks.add(event.seat, event.hour);
      if (isLatest) return;
      present(event);
      await stage.wait(700);
    } else if (event.type === "guess") {
      if (!opensNow) present(event);
      const shown = motion.guess(board, event, { aside: opensNow }).then(dropLater);
      if (!opensNow) await shown;
    } else if (event.type === "roll") {
      present(event, false);
      restingDie ??= board.find("#die").cloneNode(true);
      await motion.roll(board, event);
      present(event);
      await stage.wait(550);
    } else if (event.type === "swap" || event.type === "turn") {
      present(event);
      await motion[event.type](board, event);
      guide?.follow(event);
    } else if (event.type === "time-out") {
      const clock = board.find(".late-art").content.firstElementChild.cloneNode(true);
      board.find(`#seat-${event.seat} .face`).append(clock);
      dropLater(clock);
    }
  }

  function dropLater(element) {
    stage.wait(1500).then(() => element.remove());
  }

  // The second half of a double tap must not shut a coconut before it has been seen.
  function justOpened() {
    sounds.open();
    board.root.classList.add("just-opened");
    stage.wait(700).then(() => board.root.classList.remove("just-opened"));
  }

  // The server's word that the time is up may never come, so the page keeps that time too.
  function shutInTime({ prompt, clock, heardAt }) {
    const shut = () => board.root.classList.add("is-shut");
    clearTimeout(shutTimer);
    board.root.classList.remove("is-shut");
    if (prompt?.startsWith("close")) shutTimer = setTimeout(shut, heardAt + clock.left - performance.now());
  }

  function clearCovers() {
    peeks.clear();
    for (const claim of board.all(".claim")) claim.remove();
  }

  function shown(push) {
    // What the server did not send again must be as it last sent it, whatever the animations did.
    if (restingDie && !push.parts.die) board.find("#die").replaceWith(restingDie);
    restingDie = null;
    board.alignWith(Number(board.find("#ring").dataset.first));
    board.root.classList.remove("is-moving");
    board.find(".caption").replaceChildren();

    const { asked, opened } = board.find("#doings").dataset;
    board.markActing((seat) => Boolean(asked.split(",")[seat]));
    if (!stage.live && !push.events.length) clearCovers();
    peeks.show(opened.split(",").map((hour, seat) => (stage.live && seat === stage.seat ? 0 : Number(hour))));
    if (push.parts.inside && board.find(".opened[data-move]")) justOpened();
    shutInTime(push);
    choice.refresh();
  }

  return { play, shown, refused: () => choice.undo() };
}
