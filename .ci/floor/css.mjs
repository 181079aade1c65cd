// An ESLint rule: a style sheet uses only what every browser at the floor has.

import { complaint, data, lacking } from "./data.mjs";

const { properties, selectors, types, "at-rules": atRules } = data.css;
const PREFIX = /^-(webkit|moz)-/;
const FUNCTIONS = [types, types.color, types.gradient, types.image, types["basic-shape"], types["transform-function"], types["filter-function"]];
const UNITS = [
  [/^cq/, types.length.container_query_length_units],
  [/^dv/, types.length.viewport_percentage_units_dynamic],
  [/^lv/, types.length.viewport_percentage_units_large],
  [/^sv/, types.length.viewport_percentage_units_small],
];

// A browser that lacks one of these loses nothing that a user needs.
const HARMLESS = [
  /^cursor:/, // an iPad has none
  /^font-family:/, // a list of fonts falls back by itself
  /^:-(webkit|moz)-/, // meant for one engine
  /^forced-color/, // Apple's systems have no such mode
  /^@page$/, // the printer's own margins apply
  /^align-content: start$/, // Safari lacks it in flex boxes alone, and we use it in grids
];

function* within(node) {
  yield node;
  for (const child of node.children ?? []) yield* within(child);
}

// What a declaration's value needs, as [its name, its entry in the data].
function* needsOfValue({ property, value }) {
  const ofProperty = properties[property];
  for (const node of within(value)) {
    // The value of a custom property, and the fallback in a var(), come unparsed.
    const raw = node.type === "Raw" ? node.value.replace(/"[^"]*"/g, "") : "";
    const functions = node.type === "Function" ? [node.name] : (raw.match(/[\w-]+(?=\()/g) ?? []);
    const units = node.type === "Dimension" ? [node.unit] : (raw.match(/(?<=\d)[a-z]+\b/g) ?? []);
    for (const name of functions) {
      const feature = name === "linear" ? types["easing-function"]["linear-function"] : FUNCTIONS.find((group) => group[name])?.[name];
      yield [`${name}()`, ofProperty?.[name] ?? feature];
    }
    for (const unit of units) yield [`The unit ${unit}`, UNITS.find(([start]) => start.test(unit))?.[1] ?? types.length[unit]];
    if (node.type === "Identifier") yield [`${property}: ${node.name}`, ofProperty?.[node.name] ?? types.global_keywords[node.name]];
    if (node.type === "Function" && node.children[0]?.name === "from") yield ["A relative colour", types.color.rgb.relative_syntax];
  }
  if (property === "content" && value.children?.some((node) => node.type === "Operator" && node.value === "/")) {
    yield ["Alternative text in content", ofProperty.alt_text];
  }
}

export default {
  create(context) {
    const check = (node, what, feature, prefixes) => {
      const browsers = lacking(feature, prefixes);
      if (browsers.length && !HARMLESS.some((each) => each.test(what))) context.report({ node, message: complaint(what, browsers) });
    };
    const fits = (declaration) => [...needsOfValue(declaration)].every(([, feature]) => !lacking(feature).length);
    const pseudo = (node) => check(node, `:${node.name}`, selectors[node.name]);
    return {
      "Block > Declaration"(node) {
        if (PREFIX.test(node.property)) return;
        const block = context.sourceCode.getParent(node).children;
        const prefixes = ["-webkit-", "-moz-"].filter((prefix) => block.some((each) => each.property === prefix + node.property));
        check(node, node.property, properties[node.property], prefixes);
        // A browser keeps the last declaration that it understands, but it cannot judge one with a var() in time.
        const isJudged = !node.property.startsWith("--") && !context.sourceCode.getText(node).includes("var(");
        const before = block.slice(0, block.indexOf(node));
        if (isJudged && before.some((each) => each.property === node.property && fits(each))) return;
        if (!prefixes.length) for (const [what, feature] of needsOfValue(node)) check(node, what, feature);
      },
      Atrule: (node) => check(node, `@${node.name}`, atRules[node.name]),
      "Atrule[name=media] Feature": (node) => check(node, node.name, atRules.media[node.name.replace(/^(min|max)-/, "")]),
      FeatureRange: (node) => check(node, "A range in a media query", atRules.media.range_syntax),
      "Atrule[name=media] Condition > Identifier[name=or]": (node) => check(node, "“or” in a media query", atRules.media.or_syntax),
      "Rule Rule, Rule Atrule, NestingSelector": (node) => check(node, "Nesting", selectors.nesting),
      "Nth[selector]": (node) => check(node, "“of” in :nth-child()", selectors["nth-child"].of_syntax),
      "Rule PseudoClassSelector": pseudo,
      "Rule PseudoElementSelector": pseudo,
    };
  },
};
