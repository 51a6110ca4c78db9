// Compiles only if the installed types are whole, and say more than `any`.
import { ChalkworkError, createChalkwork, type Diagram } from "chalkwork";
import "chalkwork/board";

const chalk = await createChalkwork();
const diagram: Diagram = await chalk.recognize({ strokes: [[{ x: 0, y: 0 }]] });
export const frequency: number | undefined = (await chalk.simulate(diagram)).model.modes[0]?.frequency;
// @ts-expect-error There is no such format.
await chalk.export(diagram, "docx");
// @ts-expect-error There is no such code.
export const error = new ChalkworkError("unheard-of", "");
export const found: readonly Diagram[] | undefined = document.querySelector("chalk-board")?.diagrams;
