// A uPlot chart with a curve for each coordinate, which follows the theme and the panel's width.
import "uplot/dist/uPlot.min.css";

import uPlot from "uplot";

import type { Stage } from "../../stage/stage";
import { el } from "../../ui/dom";
import { formatNumber } from "./numbers";

export interface Curves {
  /** The values along x, then those of each curve. */
  rows: (ArrayLike<number> | (number | null)[])[];
  xRange: [number, number];
  yRange: [number, number];
  logX?: boolean;
  logY?: boolean;
  /** A vertical line. */
  markAt?: number;
  /** Draws the curves faintly, as a forecast. */
  faint?: boolean;
  /** For each curve, its colour among the palette's series. Without it they take them in order. */
  styles?: { series: number; dotted?: boolean }[];
}

/** In rem. */
const HEIGHT = 7.25;
const TICK_TEXT = 0.6875;

export class Chart {
  readonly element: HTMLElement;
  readonly #stage: Stage;
  #plot: uPlot | undefined;
  #curves: Curves | undefined;
  #builtFor = "";
  #width = 0;

  constructor(stage: Stage, label: string) {
    this.#stage = stage;
    this.element = el("div", { className: "chart", role: "img", ariaLabel: label });
    stage.restyled.on(() => this.#draw());
    new ResizeObserver(([entry]) => {
      this.#width = Math.floor(entry?.contentRect.width ?? 0);
      this.#draw();
    }).observe(this.element);
  }

  show(curves: Curves): void {
    this.#curves = curves;
    this.#draw();
  }

  #draw(): void {
    const curves = this.#curves;
    if (!curves || this.#width === 0) return;
    const { palette } = this.#stage;
    const layout = [
      this.#width,
      palette.dark,
      palette.rem,
      curves.rows.length,
      curves.logX,
      curves.logY,
      curves.faint,
      JSON.stringify(curves.styles),
    ].join();
    const data = curves.rows as uPlot.AlignedData;
    if (layout === this.#builtFor) {
      this.#plot?.setData(data);
      return;
    }
    this.#builtFor = layout;
    this.#plot?.destroy();
    this.#plot = new uPlot(this.#options(curves), data, this.element);
  }

  #options({ rows, logX, logY, faint, styles, xRange, yRange }: Curves): uPlot.Options {
    const { rem, font, muted, line, series } = this.#stage.palette;
    const axis = (size: number, space: number): uPlot.Axis => ({
      size: size * rem,
      space: space * rem,
      gap: 0.25 * rem,
      font: `${Math.round(TICK_TEXT * rem)}px ${font}`,
      stroke: muted,
      ticks: { show: false },
      grid: { stroke: line, width: 1 },
      values: (_, splits: (number | null)[]) =>
        splits.map((value) => (value === null ? "" : formatNumber(value, 6).replace("-", "−"))),
    });
    const scale = (log: boolean | undefined, range: () => [number, number]): uPlot.Scale => ({
      time: false,
      // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- uPlot's enum has no value at run time.
      distr: log ? 3 : 1,
      range,
    });
    const curve = (_: unknown, i: number): uPlot.Series => {
      const { series: index = i, dotted = false } = styles?.[i] ?? {};
      const color = series[index % series.length];
      return {
        stroke: color,
        alpha: faint ? 0.5 : 1,
        width: dotted ? 0 : rem / 8,
        points: { show: dotted, size: rem / 3, width: 0, fill: color },
        pxAlign: false,
      };
    };
    return {
      width: this.#width,
      height: HEIGHT * rem,
      padding: [0.4 * rem, 0.6 * rem, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: scale(logX, () => this.#curves?.xRange ?? xRange),
        y: scale(logY, () => this.#curves?.yRange ?? yRange),
      },
      axes: [
        { ...axis(1.2, 2.5), ...(logX && logTicks([1, 2, 5], 8)) },
        { ...axis(2.5, 1.3), ...(logY && logTicks([1], 5)) },
      ],
      series: [{}, ...rows.slice(1).map(curve)],
      hooks: { draw: [(plot) => this.#drawMark(plot)] },
    };
  }

  #drawMark(plot: uPlot): void {
    const at = this.#curves?.markAt;
    if (at === undefined) return;
    const { ctx: context, bbox } = plot;
    const x = plot.valToPos(at, "x", true);
    if (x < bbox.left || x > bbox.left + bbox.width) return;
    context.save();
    context.fillStyle = this.#stage.palette.ink;
    context.fillRect(x - devicePixelRatio / 2, bbox.top, devicePixelRatio, bbox.height);
    context.restore();
  }
}

/** At most `limit` ticks on a logarithmic axis: at the given multiples of each decade, or at fewer decades. */
function logTicks(multiples: number[], limit: number): uPlot.Axis {
  const splits = (_plot: uPlot, _axis: number, min: number, max: number) => {
    const first = Math.floor(Math.log10(min));
    const decades = Array.from({ length: Math.ceil(Math.log10(max)) - first + 1 }, (_, i) => 10 ** (first + i));
    const inRange = (value: number) => value >= min && value <= max;
    const fine = decades.flatMap((decade) => multiples.map((multiple) => multiple * decade)).filter(inRange);
    const step = Math.ceil(decades.length / limit);
    return fine.length <= limit ? fine : decades.filter(inRange).filter((_, i) => i % step === 0);
  };
  return { splits, filter: (_, ticks) => ticks };
}
