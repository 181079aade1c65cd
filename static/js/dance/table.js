// The table of Monkeys' Dance. No animation here holds up a push, since the search is a race.

import { Cards } from "./cards.js";
import { dance } from "./finale.js";
import { guide } from "./guide.js";
import { cheer, drum, flourish, keepSinging, sigh } from "./sounds.js";
import { Workshop } from "./workshop.js";

const COUNT_MS = 1000;
const SECOND_TAP_MS = 700;

export default function danceTable(stage) {
  const board = stage.root.querySelector(".dance-board");
  const cards = new Cards(board, stage.seat, tap);
  const workshop = board.querySelector(".workshop") && new Workshop(stage, board, afterPick);
  const point = workshop && stage.guided ? guide(board, cards, workshop) : () => {};
  let step = null;
  let readySent = false;
  let usingKeys = false;

  function now() {
    const { phase, round, asked } = board.querySelector("#call").dataset;
    return { phase, round: Number(round), asked: asked !== undefined && !readySent };
  }

  function tap(card) {
    const { phase } = now();
    if (phase === "bend") {
      workshop.pick(card);
    } else if (phase === "pick") {
      if (board.querySelector("#cards .is-pressed")) return;
      cards.find(card).classList.add("is-pressed");
      stage.send({ type: "pick", card });
    } else if (!cards.hasOwnCoconut(card) && cards.falling.length < board.querySelectorAll(".basket .nut").length) {
      cards.drop(card);
      stage.send({ type: "place", card });
      point();
    }
  }

  function afterPick() {
    moveFocus();
    point();
  }

  function moveFocus() {
    const { activeElement } = document;
    if (!usingKeys || !now().asked || !(activeElement === document.body || board.contains(activeElement))) return;
    if (workshop.isOpen) workshop.bender.handles[0].focus();
    else if (now().phase === "score") board.querySelector("#next").focus();
    else cards.focus();
  }

  function singers() {
    const quiet = now().phase !== "bend" || board.closest("[inert]");
    return quiet ? [] : board.querySelectorAll(".is-singing, .is-ready .is-me .figure");
  }

  async function countIn() {
    for (const number of [3, 2, 1]) {
      const count = board.querySelector(".count");
      if (!count) return;
      count.textContent = number;
      drum(number > 1);
      await stage.wait(COUNT_MS);
    }
  }

  // "Next" appears where "Done" was, and a second tap on that must not skip the scoring.
  async function holdBack(button) {
    button.disabled = true;
    await stage.wait(SECOND_TAP_MS);
    button.disabled = false;
    moveFocus();
  }

  function refresh(whole = false) {
    const { phase, round, asked } = now();
    workshop?.update({ round, bending: asked && phase === "bend", whole });
    board.classList.toggle("is-ready", readySent);
    cards.update(asked && phase !== "score", whole);
    point();
  }

  board.addEventListener("click", ({ target }) => {
    if (!target.closest("#ready")) return;
    readySent = true;
    workshop.ready();
    refresh();
  });
  addEventListener("keydown", () => (usingKeys = true), { capture: true });
  addEventListener("pointerdown", () => (usingKeys = false), { capture: true });
  if (stage.live) keepSinging(singers);
  refresh();

  return {
    play(event, push) {
      if (push.whole) return;
      if (event.type === "reveal" || event.type === "pick") flourish();
      if (event.type === "score") {
        const [won, paid] = [event.won[stage.seat]?.length, event.paid[stage.seat]];
        (won < paid || event.mis_bent.includes(stage.seat) ? sigh : won === 0 ? drum : cheer)();
      }
    },

    shown(push) {
      if (push.parts.call) readySent = false;
      refresh(push.whole);
      const { phase, round, asked } = now();
      const finale = stage.root.querySelector("#finale:not([hidden])");
      if (finale && push.parts.finale) dance(finale);
      if (finale) workshop?.forget();
      if (step === `${round} ${phase} ${asked}`) return;
      step = `${round} ${phase} ${asked}`;
      if (phase === "count-in" && stage.live) countIn();
      if (phase === "score" && asked) holdBack(board.querySelector("#next"));
      else moveFocus();
    },

    refused() {
      readySent = false;
      cards.takeBack();
      refresh();
    },
  };
}
