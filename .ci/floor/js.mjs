// An ESLint rule: a script uses only what every browser at the floor has over plain HTTP.
//
// It goes by names, and knows no types. So `thing.name` passes if anything at the floor has a member of that name.

import { complaint, data, lacking } from "./data.mjs";

const { api, javascript, css } = data;
const INTERFACES = { ...api, ...javascript.builtins };
const INSTANCES = { navigator: "Navigator", document: "Document", crypto: "Crypto", performance: "Performance", screen: "Screen", history: "History", window: "Window" };
// The data does not say which interfaces need HTTPS.
const NEEDS_HTTPS = new Set([
  "caches",
  "crypto.randomUUID",
  "crypto.subtle",
  ..."clipboard credentials geolocation locks mediaDevices serviceWorker share storage wakeLock".split(" ").map((name) => `navigator.${name}`),
]);
// A name that is new on these is reported. Those of rarer interfaces, such as `address` or `drop`, are likelier our own.
const EVERYDAY = /^(Array|String|Object|Map|Set|Promise|RegExp|Node|Element|Document|HTML\w*Element|SVG\w*Element|Event|(Mouse|Pointer|Keyboard|Submit)Event|Animation|URL\w*|Response|Blob)$/;

const membersNamed = new Map();
for (const [owner, members] of Object.entries(INTERFACES)) {
  for (const [name, feature] of Object.entries(members)) {
    if (!membersNamed.has(name)) membersNamed.set(name, []);
    membersNamed.get(name).push({ owner, feature });
  }
}
const own = (object, name) => (object && Object.hasOwn(object, name) ? object[name] : undefined);

export default {
  create(context) {
    const check = (node, what, feature) => {
      const browsers = lacking(feature);
      if (browsers.length) context.report({ node, message: complaint(what, browsers) });
      else if (NEEDS_HTTPS.has(what)) context.report({ node, message: `${what} needs HTTPS.` });
    };
    const checkGlobal = (node, name) => check(node, name, own(INTERFACES, name) ?? own(api.Window, name));
    const checkMember = (node, name) => {
      const members = membersNamed.get(name) ?? [];
      if (members.every(({ feature }) => lacking(feature).length)) {
        check(node, name, members.find(({ owner }) => EVERYDAY.test(owner))?.feature);
      }
    };
    const globals = new Set();
    return {
      Program(program) {
        const scope = context.sourceCode.getScope(program);
        const known = scope.variables.filter((variable) => !variable.defs.length).flatMap((variable) => variable.references);
        for (const { identifier } of [...scope.through, ...known]) globals.add(identifier);
        for (const identifier of globals) checkGlobal(identifier, identifier.name);
      },
      "MemberExpression[computed=false]"(node) {
        const { object, property: { name } } = node;
        if (globals.has(object)) {
          if (["window", "globalThis"].includes(object.name)) return checkGlobal(node, name);
          const members = own(INTERFACES, INSTANCES[object.name] ?? object.name);
          const feature = own(members, `${name}_static`) ?? own(members, name);
          if (feature) return check(node, `${object.name}.${name}`, feature);
        }
        if (object.property?.name === "style") return check(node, name, css.properties[name.replace(/[A-Z]/g, "-$&").toLowerCase()]);
        if (object.property?.name !== "dataset") checkMember(node, name);
      },
      "CallExpression[callee.property.name=assign] > ObjectExpression > Property[computed=false]": (node) => checkMember(node, node.key.name),
      "Literal, TemplateElement"(node) {
        const text = String(node.value?.cooked ?? node.value);
        if (node.regex) {
          if (/\(\?<[=!]/.test(text)) check(node, "Looking behind", javascript.regular_expressions.lookbehind_assertion);
          return;
        }
        // Selectors, attributes and events are named in strings. A Mac has no touch events, and needs none.
        for (const [, name] of text.matchAll(/:([a-z-]+)/g)) check(node, `:${name}`, own(css.selectors, name));
        const method = node.parent.arguments?.[0] === node ? (node.parent.callee.property ?? node.parent.callee).name : "";
        if (/^(set|toggle)Attribute$/.test(method)) check(node, text, own(data.html.global_attributes, text));
        if (method === "addEventListener" && !text.startsWith("touch")) checkMember(node, `${text}_event`);
      },
      StaticBlock: (node) => check(node, "A static block", javascript.classes.static.initialization_blocks),
    };
  },
};
