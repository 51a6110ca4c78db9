// The same with <chalk-board>, which must find its frame's files wherever the package is installed.
import "chalkwork/board";

import { OSCILLATOR } from "./drawings.js";

const board = document.body.appendChild(document.createElement("chalk-board"));
board.addEventListener("change", () => console.log(`result: ${board.diagrams[0].network.elements.length} elements`));
const strokes = OSCILLATOR.map((points) => ({ points, color: "plain", width: 3 }));
await board.open(new File([JSON.stringify({ format: "chalkwork-board", version: 2, strokes })], "oscillator.chalk"));
