// Sticks for the count-in, then a deep drum on each new step and bongos between.

import { noise, tone } from "../sound.js";
import { BEATS_A_STEP, beatAt, beatMs, timeOf } from "./dance.js";

// Beats go to the audio clock a little early, since timers jitter and it does not.
const LOOK_AHEAD_MS = 120;
let struckAt = 0;

function strike(beat, after, halfBeat) {
  if (beat < BEATS_A_STEP) return tone(1300, { type: "triangle", after, seconds: 0.07, volume: 0.3 });
  const count = beat % BEATS_A_STEP;
  const [hertz, volume] = [[150, 0.9], [330, 0.35], [250, 0.45], [330, 0.35]][count];
  tone(hertz, { to: hertz * 0.45, after, seconds: count ? 0.16 : 0.35, volume });
  noise(count ? 2200 : 700, { after, seconds: 0.05, volume: 0.2 });
  if (count === BEATS_A_STEP - 1) tone(420, { to: 220, after: after + halfBeat, seconds: 0.1, volume: 0.3 });
}

/** Call it many times a beat. */
export function keepDrumming(dance, now) {
  if (dance.startsAt === null) return;
  const beat = beatAt(dance, now + LOOK_AHEAD_MS);
  const at = timeOf(dance, beat);
  // A new tempo or a better clock shifts the beats a little, and must not sound one twice.
  if (beat < 0 || at < now - LOOK_AHEAD_MS || Math.abs(at - struckAt) < beatMs(dance) / 2) return;
  struckAt = at;
  strike(beat, Math.max(0, at - now) / 1000, beatMs(dance) / 2000);
}
