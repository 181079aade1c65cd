import { noise, tone, tune } from "../sound.js";

export const sounds = {
  tap: () => tone(420, { to: 300, type: "triangle", seconds: 0.08 }),
  rattle: () => [0, 0.09, 0.2, 0.33, 0.5].forEach((after, bounce) => noise(2200 - 250 * bounce, { after, volume: 0.5 })),
  whoosh: () => noise(900, { seconds: 0.5, volume: 0.3 }),
  thud: () => tone(190, { to: 90, seconds: 0.14, volume: 0.4 }),
  creak: () => [0, 1, 2, 3, 4, 5].forEach((tick) => tone(150 + 12 * tick, { type: "square", after: tick * 0.16, seconds: 0.05, volume: 0.06 })),
  open: () => [0, 0.13].forEach((after) => tone(520, { to: 1100, after, seconds: 0.11 })),
  took: () => tune([523, 659, 784, 1047], 0.08),
  missed: () => tune([330, 262], 0.14),
};
