// The style sheet's colours and sizes, for drawing on a canvas.
import type { InkColor } from "../page/page";

export const INK_COLORS: readonly InkColor[] = ["plain", "blue", "red", "green"];

export type Tone = "light" | "dark";

export interface Palette {
  dark: boolean;
  ink: string;
  paper: string;
  surface: string;
  line: string;
  accent: string;
  muted: string;
  warning: string;
  danger: string;
  highlighter: string;
  /** Colours that tell curves or parts apart. */
  series: string[];
  /** The size of text in pixels, which presentation mode raises. */
  rem: number;
  font: string;
  /** Pen colours, for light paper and for dark. */
  pens: Record<Tone, Record<InkColor, string>>;
  papers: Record<Tone, string>;
}

export function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  const read = (name: string) => style.getPropertyValue(`--${name}`).trim();
  const pens = (paper: Tone) =>
    Object.fromEntries(INK_COLORS.map((color) => [color, read(`${color}-on-${paper}`)])) as Record<InkColor, string>;
  return {
    dark: document.documentElement.dataset.theme === "dark",
    ink: read("ink"),
    paper: read("paper"),
    surface: read("surface"),
    line: read("line"),
    accent: read("accent"),
    muted: read("muted"),
    warning: read("warning"),
    danger: read("danger"),
    highlighter: read("highlighter"),
    series: [1, 2, 3, 4, 5, 6].map((number) => read(`series-${number}`)),
    rem: parseFloat(style.fontSize),
    font: style.fontFamily,
    pens: { light: pens("light"), dark: pens("dark") },
    papers: { light: read("light-paper"), dark: read("dark-paper") },
  };
}
