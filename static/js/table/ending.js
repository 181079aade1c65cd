// Once the winner has been named, says what the match has brought, and then the next step.

import { speakOn } from "../voice.js";

const FOR_THE_WINNER_MS = 1500; // by then the fetched parts are there, and are said in their order

export function leadOn(root) {
  const said = new Set();
  const sayWhatIsNew = () => {
    for (const { dataset } of root.querySelectorAll("[data-say-next]")) {
      if (!said.has(dataset.sayNext)) speakOn(dataset.sayNext);
      said.add(dataset.sayNext);
    }
  };
  setTimeout(() => {
    sayWhatIsNew();
    root.addEventListener("htmx:afterSettle", sayWhatIsNew);
  }, FOR_THE_WINNER_MS);
}
