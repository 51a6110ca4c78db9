// Reads the vocabularies and cases of SME v4, which are Lisp forms.
import { readFileSync } from "node:fs";

function readForms(file) {
  const source = readFileSync(file, "utf8").replace(/#\|[^]*?\|#/g, "");
  const open = [[]];
  for (const token of source.toLowerCase().match(/"[^"]*"|;.*|[()]|[^\s();]+/g)) {
    if (token === "(") open.push([]);
    else if (token === ")") open.at(-2).push(open.pop());
    else if (!token.startsWith(";")) open.at(-1).push(token);
  }
  return open[0];
}

export function readVocabulary(file) {
  const definitions = readForms(file).filter(([head]) => head.endsWith("defpredicate"));
  const declaration = ([, name, , kind, ...keys]) => {
    const has = (key) => keys.includes(key) && keys[keys.indexOf(key) + 1] === "t";
    return [name, { function: kind === "function", commutative: has(":commutative?") || has(":symmetric?") }];
  };
  return Object.fromEntries(definitions.map(declaration));
}

/** The facts of a case, with named expressions written out. */
export function readCase(file) {
  const description = readForms(file).find(([head]) => head.endsWith("defdescription"));
  const entries = description[description.findIndex((part) => part === "expressions" || part === ":expressions") + 1];
  const named = new Map();
  const expand = (term) => (Array.isArray(term) ? [term[0], ...term.slice(1).map(expand)] : (named.get(term) ?? term));
  return entries.map((entry) => {
    if (entry[1] !== ":name") return expand(entry);
    return named.set(entry[2], expand(entry[0])).get(entry[2]);
  });
}
