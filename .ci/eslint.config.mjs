import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import cssFloor from "./floor/css.mjs";
import jsFloor from "./floor/js.mjs";

// These are older than the check, and are held to the browser floor alone. No file is ever added here.
const unlinted = [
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

const plugins = { css, floor: { rules: { css: cssFloor, js: jsFloor } } };

export default [
  { ignores: [".venv/", "data/", "build/", "benchmarks/peer/"] },
  { ...js.configs.recommended, files: ["**/*.{js,mjs}"], ignores: unlinted },
  { files: ["**/*.{js,mjs}"], ignores: ["**/static/**"], languageOptions: { globals: globals.node } },
  {
    files: ["**/static/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, htmx: "readonly" } },
    plugins,
    rules: { "floor/js": "error" },
  },
  { files: ["**/static/**/*.css"], language: "css/css", plugins, rules: { "floor/css": "error" } },
];
