// Speaks the sentence in data-say-on-arrival, on a page that a child who cannot read may come to.

import { speak } from "./voice.js";

speak(document.querySelector("[data-say-on-arrival]").dataset.sayOnArrival);
