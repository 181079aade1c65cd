import js from "@eslint/js";
import globals from "globals";

// These are older than the check. No file is ever added here.
const unlinted = [
  "benchmarks/peer/server.js",
  "static/js/clubs/pin.js",
  "static/js/clubs/time-zone.js",
  "static/js/coco/board.js",
  "static/js/coco/choice.js",
  "static/js/coco/guide.js",
  "static/js/coco/motion.js",
  "static/js/coco/peeks.js",
  "static/js/coco/sounds.js",
  "static/js/coco/table.js",
  "static/js/floor/dance.js",
  "static/js/floor/drums.js",
  "static/js/leagues/forms.js",
  "static/js/leagues/outbox.js",
  "static/js/line.js",
  "static/js/news.js",
  "static/js/remember.js",
  "static/js/replay/page.js",
  "static/js/replay/projector.js",
  "static/js/site.js",
  "static/js/sound.js",
  "static/js/table/clock.js",
  "static/js/table/company.js",
  "static/js/table/live.js",
  "static/js/table/stage.js",
  "static/js/upload.js",
];

export default [
  { ignores: [".venv/", "data/", "build/", ...unlinted] },
  js.configs.recommended,
  { files: ["**/static/**/*.js"], languageOptions: { globals: { ...globals.browser, htmx: "readonly" } } },
  { ignores: ["**/static/**"], languageOptions: { globals: globals.node } },
];
