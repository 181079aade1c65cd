// The oldest browsers that the site works in, and what MDN's compatibility data says of them.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
export const FLOOR = { safari: 15.4, safari_ios: 15.4, firefox: 115, chrome: 100 };

const version = (text) => parseFloat(String(text).replace("≤", "")); // NaN for "preview" and false

// The data calls a feature partial for any known flaw, so that counts as having it.
export function has(browser, feature, prefixes = [], at = FLOOR[browser]) {
  return [feature.__compat.support[browser]].flat().some(
    (each) =>
      version(each.version_added) <= at &&
      !(version(each.version_removed) <= at) &&
      !each.flags &&
      !each.alternative_name &&
      (!each.prefix || prefixes.includes(each.prefix)),
  );
}

/** The browsers at the floor that lack a feature. Of one that is not in the data, none is known to. */
export function lacking(feature, prefixes) {
  return feature?.__compat ? Object.keys(FLOOR).filter((browser) => !has(browser, feature, prefixes)) : [];
}

export const complaint = (what, browsers) =>
  `${what} is missing in ${browsers.map((browser) => `${data.browsers[browser].name} ${FLOOR[browser]}`).join(", ")}.`;
