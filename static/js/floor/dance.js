// A dance is { cards, tempo, step, startsAt }: `startsAt` is when the count-in begins, or null in silence.
// Where it stands follows from the time alone, so screens whose clocks agree show the same beat.

export const BEATS_A_STEP = 4;
// Time for word of the start to reach every screen before the first beat.
const HEAD_START_MS = 700;

export const beatMs = (dance) => 60_000 / dance.tempo;
export const beatAt = (dance, now) => Math.floor((now - dance.startsAt) / beatMs(dance));
export const timeOf = (dance, beat) => dance.startsAt + beat * beatMs(dance);

/** `count` is the beat within the step, from 1, or 0 while nothing sounds. The first four beats count in. */
export function positionAt(dance, now) {
  if (dance.startsAt === null) return { phase: "silent", step: dance.step, count: 0 };
  const beat = beatAt(dance, now);
  const count = beat < 0 ? 0 : (beat % BEATS_A_STEP) + 1;
  if (beat < BEATS_A_STEP) return { phase: "count-in", step: 0, count };
  return { phase: "dancing", step: (Math.floor(beat / BEATS_A_STEP) - 1) % dance.cards.length, count };
}

export function showing(dance, step) {
  const count = dance.cards.length;
  return { ...dance, step: count && (step + count) % count, startsAt: null };
}

export const adding = (dance, card) => showing({ ...dance, cards: [...dance.cards, card] }, dance.cards.length);

export function removing(dance, step) {
  const cards = dance.cards.filter((_, index) => index !== step);
  return showing({ ...dance, cards }, Math.min(step, cards.length - 1));
}

export const drumming = (dance, now) => ({ ...dance, step: 0, startsAt: Math.round(now + HEAD_START_MS) });

/** The dance goes on from the beat that it has reached. */
export function atTempo(dance, tempo, now) {
  if (dance.startsAt === null) return { ...dance, tempo };
  return { ...dance, tempo, startsAt: Math.round(now - ((now - dance.startsAt) * dance.tempo) / tempo) };
}
