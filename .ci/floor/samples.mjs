// Holds the floor check itself to samples, through the real configuration: `node .ci/floor/samples.mjs`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { ESLint } from "eslint";
import { FLOOR, data, has } from "./data.mjs";

const eslint = new ESLint({ overrideConfigFile: ".ci/eslint.config.mjs" });
// site.js is one of the files that the other rules leave out.
const PATHS = { css: "static/css/base.css", js: "static/js/site.js" };
const faults = async (language, code) => (await eslint.lintText(code, { filePath: PATHS[language] }))[0].messages;

const REFUSED = {
  css: [
    ".veil:not(:has(h2)) { display: none; }",
    "a { width: 10cqw; }",
    "a { --size: min(10cqmin, 2rem); }",
    "a { width: var(--size, 10cqh); }",
    "a { container-type: size; }",
    "@container (min-width: 1px) { a { top: 0; } }",
    "a { top: calc(sin(30deg) * 1px); }",
    "a { --x: calc(cos(var(--angle)) * 1px); }",
    "a { b { top: 0; } }",
    "a { &:hover { top: 0; } }",
    "a { @media print { top: 0; } }",
    'a::before { content: "★" / ""; }',
    "a { color: color-mix(in srgb, red, blue); }",
    "a { color: rgb(from red r g b); }",
    "a { height: 100dvh; }",
    "a { height: 100vh; height: calc(100dvh - var(--bar)); }",
    "a { translate: 1px; }",
    "a { user-select: none; }",
    "a { grid-template-columns: subgrid; }",
    "a:nth-child(2 of b) { top: 0; }",
    "@media (width < 56rem) { a { top: 0; } }",
  ],
  js: [
    "pose.with(0, 1);",
    "pose.toSorted();",
    "AbortSignal.timeout(1);",
    "AbortSignal.timeout?.(1);",
    "button.ariaDisabled = true;",
    "Object.assign(button, { ariaLabel: 'Go' });",
    "board.inert = true;",
    "board.toggleAttribute('inert');",
    "board.querySelector('li:has(a)');",
    "board.style.translate = '1px';",
    "board.addEventListener('scrollend', draw);",
    "Object.groupBy(seats, String);",
    "new CompressionStream('gzip');",
    "window.requestIdleCallback(draw);",
    "crypto.randomUUID();",
    "navigator.clipboard.writeText('');",
    "navigator.wakeLock.request();",
    "/(?<=a)b/;",
    "class A { static {} }",
  ],
};
const ALLOWED = {
  css: ["a { height: 100vh; height: 100dvh; }", "a { -webkit-user-select: none; user-select: none; }", "a:is(b):focus-visible { inset: 0; }"],
  js: ["pose.at(-1);", "Math.sin(1);", "structuredClone(pose);", "button.dataset.inert;", "new AbortController().signal;"],
};

for (const language of Object.keys(PATHS)) {
  test(`refuses ${language} above the floor`, async () => {
    for (const code of REFUSED[language]) assert.equal((await faults(language, code))[0]?.ruleId, `floor/${language}`, code);
  });
  test(`allows ${language} at the floor`, async () => {
    for (const code of ALLOWED[language]) assert.deepEqual(await faults(language, code), [], code);
  });
}

test("refuses newer syntax", async () => assert.ok((await faults("js", "/[a--b]/v;"))[0].fatal));

test("the notice for old browsers shows just below the floor, and not at it", () => {
  const rules = [...readFileSync(PATHS.css, "utf8").matchAll(/@supports (.*) \{ p\.old-browser \{ display: (\w+)/g)];
  const isHidden = (browser, at) => {
    const knows = ([, property, value]) =>
      property === "-moz-appearance" ? browser === "firefox" : has(browser, data.css.properties[property][value] ?? data.css.properties[property], [], at);
    return rules.findLast(([, condition]) => [...condition.matchAll(/\(([\w-]+): ([\w-]+)\)/g)].every(knows))?.[2] === "none";
  };
  for (const [browser, floor] of Object.entries(FLOOR)) {
    for (const at of Object.keys(data.browsers[browser].releases).map(parseFloat)) {
      assert.equal(isHidden(browser, at), at >= floor, `${browser} ${at}`);
    }
  }
});
