import type { Diagram } from "chalkwork";

import { nameOfPart } from "../diagram/notation";
import { math, nameNode, plainName } from "../diagram/panel/math";

/** Such as b₂, or g₁g₂ for the ground between two fixed pins. */
export function partName(diagram: Diagram, id: string): MathMLElement {
  return math("math", ...id.split("-").map((part) => nameNode(nameOfPart(diagram, part))));
}

/** A joint's name in plain text, for menus and sentences. */
export function partText(diagram: Diagram, id: string): string {
  return plainName(nameOfPart(diagram, id)).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉".charAt(Number(digit)));
}
