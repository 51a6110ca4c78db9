// From circuits drawn with a real pointer to voltages and currents on that ink.
import { CHARGING, DIVIDER, part } from "../circuits.mjs";
import { ngspice } from "../spice.mjs";
import { findings, type } from "./canvas.mjs";
import { downloaded, draw, expect, FIREFOX_TOO, press, share, test } from "./fixtures.mjs";

const FOUND_DIVIDER = "Found 1 voltage source, 2 resistors";

const reading = (page, name) => page.getByTitle(`Plot ${name}`);
const region = (page, name) => page.getByRole("region", { name, exact: true });

async function drawAlone(page, strokes, found) {
  await page.goto("./");
  await draw(page, strokes);
  await expect(findings(page)).toContainText(found);
  await expect(findings(page)).not.toContainText("joined to");
  await expect(page.getByRole("timer")).toContainText("0 s");
}

/** The solid pixels of a strip of the window along a level wire, each as red, green and blue. */
function pixels(page, [left, right], y) {
  return page.locator("canvas.scene").evaluate(
    (canvas, box) => {
      const { data } = canvas.getContext("2d").getImageData(...box);
      const all = Array.from({ length: data.length / 4 }, (_, i) => [...data.subarray(4 * i, 4 * i + 4)]);
      return all.filter((pixel) => pixel[3] > 200);
    },
    [left, y - 15, right - left, 30],
  );
}

/** The colour of the band that lies along a level wire, apart from the ink. */
async function bandColor(page, span, y) {
  const band = (await pixels(page, span, y)).filter(([red]) => red > 120);
  if (band.length === 0) return "none";
  const [red, green, blue] = [0, 1, 2].map((c) => band.map((it) => it[c]).sort((a, b) => a - b)[band.length >> 1]);
  return red - blue < 30 ? "grey" : red - green > 90 ? "red" : "amber";
}

const hasDots = async (page, span, y) => (await pixels(page, span, y)).some(([red, green]) => red > 240 && green > 225);

/** Which way the dots on a level wire go, from frame to frame: 1 is to the right. */
function drift(page, [left, right], y) {
  return page.locator("canvas.scene").evaluate(
    async (canvas, box) => {
      const spacing = 1.35 * parseFloat(getComputedStyle(document.documentElement).fontSize);
      const phase = () => {
        const { data } = canvas.getContext("2d").getImageData(...box);
        const along = (wave) =>
          data.reduce(
            (sum, level, i) => sum + (i % 4 === 1 && level * wave((((i >> 2) % box[2]) * 2 * Math.PI) / spacing)),
            0,
          );
        return Math.atan2(along(Math.sin), along(Math.cos));
      };
      let [before, turned] = [phase(), 0];
      for (let frame = 0; frame < 12; frame++) {
        await new Promise(requestAnimationFrame);
        turned += Math.sin(phase() - before);
        before = phase();
      }
      return Math.sign(turned);
    },
    [left, y - 15, right - left, 30],
  );
}

test(
  "a divider's wires take the colours of their voltages, and its current goes round",
  FIREFOX_TOO,
  async ({ page }) => {
    await drawAlone(page, DIVIDER, FOUND_DIVIDER);
    await type(page, "V1 in V", "12");
    await type(page, "R1 in Ω", "4k7");
    await type(page, "R2 in Ω", "4,7 kΩ");
    await expect(page.getByRole("textbox", { name: "R1 in Ω" })).toHaveValue("4.7 k");
    await expect(reading(page, "v(R2)")).toHaveText("6 V");
    await expect(reading(page, "i(R1)")).toHaveText(/1\.28 mA/);
    expect(await bandColor(page, [220, 280], 200)).toBe("none");

    await press(page, "Play");
    await expect.poll(() => bandColor(page, [220, 280], 200)).toBe("red");
    expect(await bandColor(page, [540, 620], 200)).toBe("amber");
    expect(await bandColor(page, [300, 600], 500)).toBe("grey");
    expect(await hasDots(page, [300, 600], 500)).toBe(true);
    expect([await drift(page, [230, 338], 200), await drift(page, [300, 516], 500)]).toEqual([1, -1]);
  },
);

test("a click flips a switch or sets a probe, and leaves no ink", async ({ page }) => {
  await drawAlone(page, CHARGING, "1 resistor, 1 capacitor, 1 switch");
  const contact = page.getByRole("combobox", { name: "Switch S1" });
  await press(page, "Play");
  await expect(page.getByRole("timer")).not.toHaveText(/^0 s/);
  await expect(reading(page, "v(C1)")).toHaveText("0 V");
  expect(await hasDots(page, [300, 600], 500)).toBe(false);

  await page.mouse.click(330, 196);
  await expect(contact).toHaveValue("closed");
  await expect(region(page, "Probes")).toContainText("τ = 1 ms");
  await expect(reading(page, "v(C1)")).toHaveText(/^(4\.9\d*|5) V/);
  await page.mouse.click(330, 196);
  await expect(contact).toHaveValue("open");
  await expect(reading(page, "v(C1)")).toHaveText(/^(4\.9\d*|5) V/);

  const currents = page.getByRole("img", { name: "Each probed current against time" });
  await expect(currents).toBeHidden();
  await page.mouse.click(610, 200);
  await expect(reading(page, "v(R1)")).toHaveAttribute("aria-pressed", "true");
  await page.mouse.click(610, 200);
  await expect(reading(page, "i(R1)")).toHaveAttribute("aria-pressed", "true");
  await expect(currents).toBeVisible();
  // Ink would have reset the run.
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();

  await contact.selectOption("closed");
  await page.reload();
  await expect(contact).toHaveValue("closed");
});

test("a loose end is named, until a wire across the gap closes the loop", async ({ page }) => {
  await page.goto("./");
  await draw(page, DIVIDER.slice(0, -1));
  await expect(findings(page)).toContainText("One end of V₁ is joined to nothing");
  await expect(reading(page, "i(R2)")).toHaveText("0 A");
  await draw(page, DIVIDER.slice(-1));
  await expect(reading(page, "v(R1)")).toHaveText("2.5 V");
  await expect(findings(page)).not.toContainText("joined to nothing");
});

test("a switch that would short the battery stays open, and says why", async ({ page }) => {
  await drawAlone(page, [...DIVIDER, ...part("switch", [330, 200], [330, 500]).toReversed()], "1 switch");
  await page.mouse.click(334, 350);
  await expect(page.getByText("V₁ is shorted through S₁")).toBeVisible();
  await expect(page.getByRole("combobox", { name: "Switch S1" })).toHaveValue("open");
});

test("a tuned circuit has its resonance, its phasors and a Bode plot", async ({ page }) => {
  await page.goto("./");
  await press(page, "Tuned circuit");
  await expect(findings(page)).toContainText("Series RLC circuit");
  // From 68 Ω, 10 mH and 100 nF, driven by 1 V at 5 kHz.
  await expect(region(page, "Probes")).toContainText("f₀ = 5.03 kHz, Q = 4.65");
  await press(page, "Steady");
  await expect(reading(page, "v(C1)")).toHaveText(/^4\.67 V ∠(−87|93)°$/);
  const plot = page.getByRole("img", { name: "Bode plot of the probes" }).locator("canvas");
  const picture = () => plot.evaluate((canvas) => canvas.toDataURL());
  const gain = await picture();
  await press(page, "Phase");
  await expect(region(page, "Bode plot")).toContainText("phase (°)");
  await expect.poll(picture).not.toBe(gain);
});

test(
  "the netlist from the Share menu runs in ngspice, with the values that were typed",
  FIREFOX_TOO,
  async ({ page }) => {
    await drawAlone(page, DIVIDER, FOUND_DIVIDER);
    await type(page, "V1 in V", "9");
    await type(page, "R2 in Ω", "200");
    const { name, bytes } = await downloaded(page, () => share(page, "SPICE netlist"));
    expect(name).toMatch(/\.cir$/);
    expect(ngspice(bytes).operating["i(v1)"][0]).toBeCloseTo(-0.03, 6);
    const picture = await downloaded(page, () => share(page, "Clean diagram as SVG"));
    expect(picture.bytes.toString()).toContain("200");
  },
);

const EXAMPLES = {
  "Charge and discharge": ["Found 1 voltage source, 2 resistors, 1 capacitor, 1 switch, 1 ground", "v(V1)", "9 V"],
  Rectifier: ["Found 1 AC source, 1 resistor, 1 capacitor, 1 diode, 1 ground", "v(C1)", /^1[01](\.\d)? V$/],
  "Wheatstone bridge": ["Found 1 voltage source, 5 resistors", "v(V1)", "6 V"],
};

for (const [title, [found, probe, value]] of Object.entries(EXAMPLES)) {
  test(`the example ${title} is recognized and plays`, async ({ page }) => {
    await page.goto("./");
    await press(page, title);
    await expect(findings(page)).toContainText(found);
    await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
    await expect(reading(page, probe)).toHaveText(value);
  });
}
