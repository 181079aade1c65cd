// Coco Crazy's hooks for the stage.

import { Board } from "./board.js";
import { Choice } from "./choice.js";
import { Guide } from "./guide.js";
import * as motion from "./motion.js";
import { Notes } from "./notes.js";
import { Peeks } from "./peeks.js";
import { fitSeats } from "./seats.js";
import { sounds } from "./sounds.js";

const TAKES_TIME = ["roll", "swap", "turn", "guess", "lay-down"];
// As in games/rules/coco/game.py, where no clock runs for as long.
const LAY_DOWN_MS = 1500;
const BEFORE_COVER_MS = 700;

const hourIn = (event) => event.hour ?? event.a ?? event.hours?.[0];

function pictureOf({ type, symbol, colour, took }) {
  if (type === "guess") return took ? `monkey-${colour}` : "die-guess";
  return `die-${{ roll: symbol, swap: "arrows", turn: "turn" }[type] ?? "eyes"}`;
}

export default function cocoTable(stage) {
  const board = new Board(stage);
  const peeks = new Peeks(board);
  const notes = new Notes(board);
  const guide = stage.guided && stage.live ? new Guide(board, notes) : null;
  const choice = new Choice(board, (step) => guide?.point(step));
  let restingDie = null;
  let shutTimer = 0;
  let settledPrompt = null;
  fitSeats(board);

  // The panel tells of the event, in place of a question that may be long past.
  function present(event, push, withWords = true) {
    const { seat } = event;
    const words = push.spoken?.[push.events.indexOf(event)] ?? event.words; // a replay has only the exact ones
    board.root.classList.add("is-moving");
    choice.suspend();
    board.markActing((other) => other === seat);
    const pictures = Object.assign(document.createElement("span"), { className: "pictures" });
    if (seat !== undefined) pictures.append(board.avatarOf(seat));
    if (withWords) pictures.append(board.picture(pictureOf(event)));
    const text = Object.assign(document.createElement("span"), { className: "words", textContent: withWords ? words : "" });
    board.find(".caption").replaceChildren(pictures, text);
  }

  async function play(event, push) {
    const [, ...later] = push.events.slice(push.events.indexOf(event));
    const isLatest = !later.some(({ type }) => TAKES_TIME.includes(type));
    // A page that is catching up already has the ring as it stands after the missed turns.
    const hour = [event, ...later].map(hourIn).find(Boolean);
    if (hour) board.alignWith(hour);
    if (TAKES_TIME.includes(event.type)) clearCovers();
    if (push.whole || push.prompt !== stage.prompt) dropSecrets();

    // A coconut is open for a few seconds only, so nothing may keep its owner waiting.
    const opensNow = isLatest && !stage.shared && Boolean(push.prompt?.startsWith("close"));
    const coverComes = isLatest && push.prompt?.startsWith("uncover") && event.seat === push.seat;
    if (event.type === "look") {
      if (!(opensNow && event.seat === stage.seat)) peeks.add(event.seat, event.hour);
      if (isLatest && !coverComes) return;
      present(event, push);
      await stage.wait(BEFORE_COVER_MS);
    } else if (event.type === "guess") {
      if (!opensNow) present(event, push);
      const shown = motion.guess(board, event, { aside: opensNow }).then(dropLater);
      if (!opensNow) await shown;
      if (coverComes) await stage.wait(BEFORE_COVER_MS);
    } else if (event.type === "lay-down") {
      present(event, push);
      await stage.wait(LAY_DOWN_MS);
    } else if (event.type === "roll") {
      present(event, push, false);
      restingDie ??= board.find("#die").cloneNode(true);
      await motion.roll(board, event);
      present(event, push);
      await stage.wait(550);
    } else if (event.type === "swap" || event.type === "turn") {
      present(event, push);
      await motion[event.type](board, event);
      notes.follow(event);
    } else if (event.type === "time-out") {
      const clock = board.find(".late-art").content.firstElementChild.cloneNode(true);
      board.find(`#seat-${event.seat} .face`).append(clock);
      dropLater(clock);
    }
  }

  function dropLater(element) {
    stage.wait(1500).then(() => element.remove());
  }

  // On a shared device the next child sees the animations, which come before the parts that replace these.
  function dropSecrets() {
    if (!stage.shared) return;
    notes.clear();
    board.find("#inside").replaceChildren();
    board.find('#ask[data-kind="close"]')?.replaceChildren();
  }

  // The second half of a double tap must not shut a coconut before it has been seen, nor choose for the next child.
  function settle() {
    const prompt = (settledPrompt = stage.prompt);
    const isOpen = Boolean(board.find(".opened[data-move]"));
    if (isOpen) sounds.open();
    board.root.classList.toggle("is-settling", isOpen || stage.shared);
    stage.wait(isOpen ? 700 : 400).then(() => prompt === settledPrompt && board.root.classList.remove("is-settling"));
  }

  // The server's word that the time is up may never come, so the page keeps that time too.
  function shutInTime({ prompt, clock, heardAt }) {
    const shut = () => board.root.classList.add("is-shut");
    clearTimeout(shutTimer);
    board.root.classList.remove("is-shut");
    if (clock && prompt?.startsWith("close")) shutTimer = setTimeout(shut, heardAt + clock.left - performance.now());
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
    const isMine = (seat) => stage.live && !stage.shared && seat === stage.seat;
    peeks.show(opened.split(",").map((hour, seat) => (isMine(seat) ? 0 : Number(hour))));
    if (stage.prompt !== settledPrompt) {
      // Screen readers were told what was inside.
      if (stage.shared && settledPrompt?.startsWith("close")) stage.root.querySelector("[data-announcer]").replaceChildren();
      settle();
    }
    shutInTime(push);
    notes.read();
    choice.refresh();
    if (!choice.action) stage.say(board.find("#ask").dataset.say ?? "");
  }

  return { play, shown, refused: () => choice.undo() };
}
