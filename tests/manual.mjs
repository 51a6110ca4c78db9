// The code samples of the manual.
import { readdirSync, readFileSync } from "node:fs";

const root = new URL("../", import.meta.url);
const PAGES = ["README.md", ...readdirSync(new URL("docs", root)).map((name) => `docs/${name}`)];

/** Each fenced block in one of some languages, with its page and its number among that page's. */
export function samples(...languages) {
  return PAGES.filter((page) => page.endsWith(".md")).flatMap((page) => {
    const blocks = [...readFileSync(new URL(page, root), "utf8").matchAll(/^```(\w+)\r?\n([^]*?)^```/gm)];
    const own = blocks.filter(([, language]) => languages.includes(language));
    return own.map(([, , code], index) => ({ page, number: index + 1, code }));
  });
}
