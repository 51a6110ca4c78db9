// Recognition beside the baseline, in one Chromium.
import { baselineModel, PYRAMID } from "../baseline.mjs";
import { median, milliseconds, printTable, withPage } from "../common.mjs";

export async function run({ browser, rounds, files }) {
  const race = async (setting) => (await import("./race.mjs")).race(setting);
  const setting = { model: [...baselineModel()], pyramid: PYRAMID, files, rounds };
  const results = await withPage(browser, ".", "bench/in-page/index.html", (page) => page.evaluate(race, setting));
  const row = ({ name, times: [first, ...warm], found }) => {
    const speedUp = median(warm.map((time, round) => results[0].times[round + 1] / time));
    return [name, ...[first, median(warm)].map(milliseconds), `${speedUp.toFixed(1)}×`, found ?? ""];
  };
  printTable(["Job", "First ms", "Median ms", "Speed-up", "Elements found"], results.map(row));
}
