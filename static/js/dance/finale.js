// The losers' monkeys dance for the winner.

import { glide, parsePose, setFace, stillness } from "./monkey.js";
import { drum } from "./sounds.js";

const BEAT_MS = 480;
const BEATS = 32;

export function dance(finale) {
  const steps = finale.dataset.steps.split(",").map(parsePose);
  let beat = 0;
  const timer = setInterval(() => {
    if (++beat > BEATS || !finale.offsetWidth) {
      clearInterval(timer);
      return;
    }
    drum(beat % 2);
    if (stillness.matches && beat % 4) return;
    for (const dancer of finale.querySelectorAll(".dancing")) {
      glide(dancer, steps[(stillness.matches ? beat / 4 : beat) % steps.length]);
      setFace(dancer, beat % 8 < 4 ? "ooh" : "aah");
    }
  }, BEAT_MS);
}
