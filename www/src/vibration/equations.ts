// The equations of motion: in symbols, in numbers, or as matrices.
import type { Model, Term } from "chalkwork";

import { el } from "../ui/dom";
import { fold, switches } from "../diagram/panel/fold";
import { bracketed, math, matrixNode, nameNode, numberNode, operator } from "../diagram/panel/math";
import { formatNumber } from "../diagram/panel/numbers";

const FORMS = ["Symbols", "Numbers", "Matrices"] as const;

function symbolicCoefficient(term: Term): Node[] {
  const { coefficient } = term;
  // A slanted force has no symbol before it, but its cosine.
  if (coefficient.length === 0) return numericCoefficient(term);
  const summands = coefficient.flatMap(({ factor, name }, i) => [
    ...(factor < 0 || i > 0 ? [operator(factor < 0 ? "−" : "+")] : []),
    ...(Math.abs(factor) === 1 ? [] : [numberNode(Math.abs(factor))]),
    nameNode(name),
  ]);
  return coefficient.length > 1 ? [bracketed(...summands)] : summands;
}

function numericCoefficient({ value }: Term): Node[] {
  return formatNumber(Math.abs(value)) === "1" ? [] : [numberNode(Math.abs(value))];
}

/** Each term is a formula of its own, since browsers break no line inside one. */
function side(terms: Term[], coefficientOf: (term: Term) => Node[]): Element[] {
  if (terms.length === 0) return [math("math", numberNode(0))];
  return terms.map((term, i) => {
    const sign = term.negative || i > 0 ? [operator(term.negative ? "−" : "+", i > 0 ? "infix" : "prefix")] : [];
    return math("math", ...sign, ...coefficientOf(term), nameNode(term.variable, term.derivative));
  });
}

function equationRows({ equations }: Model, coefficientOf: (term: Term) => Node[]): HTMLElement[] {
  return equations.map(({ left, right }) => {
    const rightSide = side(right, coefficientOf);
    rightSide[0]?.prepend(operator("=", "infix"));
    return el("p", { className: "equation" }, ...side(left, coefficientOf), ...rightSide);
  });
}

function matrixRows({ coordinates, mass, damping, stiffness }: Model): HTMLElement[] {
  const definition = (letter: string, rows: Node[][]) =>
    math("math", math("mi", letter), operator("="), matrixNode(rows));
  const numbers = (matrix: number[][]) => matrix.map((row) => row.map(numberNode));
  const vector = definition(
    "x",
    coordinates.map(({ name }) => [nameNode(name)]),
  );
  const matrices = [
    definition("M", numbers(mass)),
    definition("C", numbers(damping)),
    definition("K", numbers(stiffness)),
  ];
  return [el("p", { className: "matrices" }, vector, ...matrices)];
}

export class Equations {
  readonly element: HTMLElement;
  readonly #body = el("div", { className: "equations" });
  #form: (typeof FORMS)[number] = "Symbols";
  #model: Model | undefined;

  constructor() {
    const forms = switches(FORMS, (form) => {
      this.#form = form;
      if (this.#model) this.show(this.#model);
    });
    this.element = fold("Equations", this.#body, forms);
  }

  show(model: Model): void {
    this.#model = model;
    const coefficientOf = this.#form === "Symbols" ? symbolicCoefficient : numericCoefficient;
    const rows = this.#form === "Matrices" ? matrixRows(model) : equationRows(model, coefficientOf);
    const none = el("p", { className: "hint" }, "Every mass is driven, so nothing is left to solve.");
    this.#body.replaceChildren(...(model.equations.length > 0 ? rows : [none]));
  }
}
