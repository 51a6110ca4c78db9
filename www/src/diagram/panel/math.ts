// MathML, built by DOM calls.
import type { Name } from "chalkwork";

import { formatNumber } from "./numbers";

export function math(tag: string, ...children: (Node | string)[]): MathMLElement {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.append(...children);
  return element;
}

export function operator(symbol: string, form?: "infix" | "prefix"): MathMLElement {
  const element = math("mo", symbol);
  if (form) element.setAttribute("form", form);
  return element;
}

export function bracketed(...children: Node[]): MathMLElement {
  return math("mrow", operator("("), ...children, operator(")"));
}

/** A name such as k₂, under a dot for each derivative by time. */
export function nameNode({ letter, subscript }: Name, derivative = 0): MathMLElement {
  const base =
    derivative === 0 ? math("mi", letter) : math("mover", math("mi", letter), operator(".".repeat(derivative)));
  if (derivative > 0) base.setAttribute("accent", "true");
  return subscript ? math("msub", base, math("mn", subscript)) : base;
}

export function numberNode(value: number): MathMLElement {
  const [mantissa = "", exponent] = formatNumber(value).replaceAll("-", "−").split("e");
  if (exponent === undefined) return math("mn", mantissa);
  return math("mrow", math("mn", mantissa), operator("×"), math("msup", math("mn", "10"), math("mn", exponent)));
}

export function matrixNode(rows: Node[][]): MathMLElement {
  return math("mtable", ...rows.map((row) => math("mtr", ...row.map((cell) => math("mtd", cell)))));
}

export function plainName({ letter, subscript }: Name): string {
  return letter + subscript;
}
