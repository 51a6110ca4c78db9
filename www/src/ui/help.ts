// What the page can do that no button shows.
import { CircleHelp } from "lucide";

import { scribbling } from "../correct/scribble";
import { openDialog } from "./dialog";
import { button, el } from "./dom";
import { onKeys } from "./shortcuts";

const GESTURES: [what: string, how: string][] = [
  ["Correct a part", "Tap its name"],
  ["Mark a missed part", "Press long on it, or right-click"],
  ["Join two things", "Drag between them with the wrench"],
  ["Erase", "Scribble well over it"],
];

const KEYS: [what: string, ...keys: string[]][] = [
  ["Pen, eraser, hand", "P", "E", "H"],
  ["Region, correct", "R", "C"],
  ["Play, reset, clean view", "Space", "Backspace", "V"],
  ["Undo, redo", "Ctrl+Z", "Ctrl+Y"],
  ["Zoom in, out, to fit", "+", "−", "0"],
  ["Present, light or dark", "F", "T"],
  ["Check a worksheet", "W"],
  ["On the drawing: point, tap, drag", "Arrows", "Enter", "Shift+Arrows"],
];

function openHelp(): void {
  const row = (what: string, ...how: (Node | string)[]) => [el("dt", {}, what), el("dd", {}, ...how)];
  const gestures = GESTURES.flatMap(([what, how]) => row(what, how));
  const keys = KEYS.flatMap(([what, ...names]) => row(what, ...names.map((name) => el("kbd", {}, name))));
  const scribble = el("input", { type: "checkbox", checked: scribbling.erases });
  scribble.onchange = () => (scribbling.erases = scribble.checked);
  openDialog("Gestures and keys", [
    el("dl", { className: "help" }, ...gestures, ...keys),
    el("label", { className: "row" }, scribble, "Scribbling over ink erases it"),
  ]);
}

export function helpButton(): HTMLElement {
  onKeys(["?"], openHelp);
  return button({ label: "Gestures and keys", icon: CircleHelp, kind: "icon", shortcut: "?", onClick: openHelp });
}
