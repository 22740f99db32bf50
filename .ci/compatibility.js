// Fails if a style sheet or a script uses a feature that one of the oldest supported browsers lacks.
// It looks names up in MDN's compatibility data. Usage: node .ci/compatibility.js FILE...

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari_ios: 15.4, webview_android: 100, firefox: 115 };
const UNITS = ["px", "em", "rem", "vw", "vh", "fr", "s", "ms", "deg", "turn"];
// A browser that lacks one of these ignores it, and the page still works.
const HARMLESS = [
  "cursor",
  "forced-color-adjust",
  "overscroll-behavior",
  "-webkit-tap-highlight-color",
  "-webkit-touch-callout",
  "-webkit-text-size-adjust",
];

/** The browsers that lack a feature. With `prefixed`, support under -webkit- counts. */
function lacking({ __compat }, prefixed = false) {
  const has = (browser) =>
    [__compat.support[browser]].flat().some(({ version_added, version_removed, flags, prefix }) => {
      const [added, removed] = [version_added, version_removed].map((each) =>
        Number.parseFloat(`${each}`.replace("≤", "")),
      );
      return added <= OLDEST[browser] && !(removed <= OLDEST[browser]) && !flags && (prefixed || !prefix);
    });
  return __compat ? Object.keys(OLDEST).filter((browser) => !has(browser)) : [];
}

/** Every feature under these parts of the data, by its name. */
function byName(...trees) {
  const found = new Map();
  const walk = (tree) => {
    for (const [name, feature] of Object.entries(tree).filter(([key]) => key !== "__compat")) {
      if (feature.__compat) found.set(name, [...(found.get(name) ?? []), feature]);
      walk(feature);
    }
  };
  trees.forEach(walk);
  return found;
}

/** A name can belong to several features, and the source doesn't say which. It is too new if they all are. */
const allTooNew = (features = []) => features.length > 0 && features.every((each) => lacking(each).length);

const cssFunctions = byName(data.css.types);
const members = byName(data.api, data.javascript.builtins);

function* faultsInStyles(source) {
  const text = source.replace(/\/\*.*?\*\/|"[^"]*"|#[0-9a-f]{3,8}\b/gs, "");
  const open = [];
  for (const [, part, end] of text.matchAll(/\s*([^{};]*)([{};])/g)) {
    if (end === "}") open.pop();
    else if (end === "{") {
      if (open.some((outer) => !outer.startsWith("@"))) yield `the nested rule ${part.trim()}`;
      open.push(part);
      const rule = /^@([\w-]+)/.exec(part)?.[1];
      if (rule && lacking(data.css["at-rules"][rule] ?? {}).length) yield `@${rule}`;
      for (const [, name] of rule ? [] : part.matchAll(/:([\w-]+)/g)) {
        if (lacking(data.css.selectors[name] ?? {}).length) yield `:${name}`;
      }
    } else {
      const [, name, value] = /([\w-]+)\s*:(.*)/s.exec(part) ?? [];
      if (!name || HARMLESS.includes(name)) continue;
      const bare = name.replace("-webkit-", "");
      const [property, prefixed] = [data.css.properties[bare] ?? {}, text.includes(`-webkit-${bare}:`)];
      if (lacking(property, prefixed).length) yield name;
      for (const [, word, call] of value.matchAll(/(?<![\w-])([a-z][a-z-]*)(\()?/g)) {
        if (call ? allTooNew(cssFunctions.get(word)) : lacking(property[word] ?? {}, prefixed).length)
          yield `${name}: ${word}`;
      }
      for (const [, unit] of value.matchAll(/\d([a-z]+)/g)) if (!UNITS.includes(unit)) yield `the unit ${unit}`;
    }
  }
}

function* faultsInScript(source, ownNames) {
  const text = source.replace(/\/\*.*?\*\/|\/\/ [^\n]*/gs, "");
  if (/\(\?<[=!]/.test(text)) yield "a lookbehind in a regular expression";
  for (const [, owner, name] of text.matchAll(/(\w*)(?<!\.\.)\??\.(?=([a-z]\w*))/g)) {
    const styled = owner === "style" ? data.css.properties[name.replace(/[A-Z]/g, "-$&").toLowerCase()] : undefined;
    const known = styled ?? data.api[owner]?.[`${name}_static`] ?? data.javascript.builtins[owner]?.[name];
    if (known ? lacking(known).length : !ownNames.has(name) && allTooNew(members.get(name))) yield `${owner}.${name}`;
  }
  for (const [name] of text.matchAll(/(?<=new )[A-Z]\w*|(?<![\w.#])[a-z]\w*(?=\()/g)) {
    if (!ownNames.has(name) && lacking(data.api[name] ?? data.javascript.builtins[name] ?? {}).length) yield name;
  }
}

const files = process.argv.slice(2).filter((file) => /\.(css|js|ts)$/.test(file));
const sources = new Map(files.map((file) => [file, readFileSync(file, "utf8")]));
// The page's own classes, methods and fields may share a name with something new in a browser.
const declared =
  /(?:class|function|const|let|get|@property \{.*\}) \[?(\w+)|^ {2}(?:\/\*\*.*\*\/ )?(\w+)(?:\??:| =|\(.*\{$)|this\.(\w+) =/gm;
const scripts = [...sources].flatMap(([file, source]) => (file.endsWith(".css") ? [] : source)).join("\n");
const ownNames = new Set([...scripts.matchAll(declared)].flatMap((found) => found.slice(1)));

for (const [file, source] of sources) {
  const faults = file.endsWith(".css") ? faultsInStyles(source) : faultsInScript(source, ownNames);
  for (const fault of new Set(faults)) {
    console.error(`${file}: ${fault} is too new for one of ${JSON.stringify(OLDEST)}`);
    process.exitCode = 1;
  }
}
