// Checks that the page is open to everyone, in whatever state it is.
import AxeBuilder from "@axe-core/playwright";

import { expect } from "./fixtures.mjs";

/** What takes a click but not the focus. A menu's items are reached by the arrow keys. */
function mouseOnly() {
  const controls = "button, input, select, textarea, summary, a[href]";
  return [...document.body.querySelectorAll("*")]
    .filter((element) => (element.matches(controls) || element.onclick) && element.checkVisibility())
    .filter((element) => element.tabIndex < 0 && !element.matches("[role=menuitem], dialog"))
    .map((element) => element.outerHTML.slice(0, 120));
}

/** Fails on any of axe's rules, in the light theme or the dark, and on a control that only a mouse can work. */
export async function expectAccessible(page, state) {
  const faults = ({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  const axe = () => new AxeBuilder({ page }).setLegacyMode();
  const setTheme = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
  };
  await setTheme("dark");
  expect.soft(faults(await axe().withRules("color-contrast").analyze()), `${state}, dark`).toEqual([]);
  await setTheme("light");
  expect.soft(faults(await axe().analyze()), state).toEqual([]);
  expect.soft(await page.evaluate(mouseOnly), state).toEqual([]);
}

const MOST_STOPS = 120;

/** Presses Tab, or Down in a menu, until a control has the focus. */
export async function reach(page, role, name) {
  const control = page.getByRole(role, { name, exact: typeof name === "string" }).first();
  await expect(control).toBeVisible();
  for (let stop = 0; stop < MOST_STOPS; stop++) {
    if (await control.evaluate((it) => it.matches(":focus"))) return;
    await page.keyboard.press(role === "menuitem" ? "ArrowDown" : "Tab");
  }
  throw new Error(`The keyboard does not reach the ${role} ${name}.`);
}

/** Reaches a button or a menu's item, and presses Enter. */
export async function enter(page, name, role = "button") {
  await reach(page, role, name);
  await page.keyboard.press("Enter");
}
