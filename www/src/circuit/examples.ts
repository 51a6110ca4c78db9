import type { Kind, PartValues, CircuitValues } from "chalkwork";

import type { Domain, Example } from "../diagram/domain";
import { CircuitHand } from "./hand";

const element = (kind: Kind, x: number, y: number, set: CircuitValues): PartValues => ({ ...set, kind, at: { x, y } });

export const EXAMPLES: Example[] = [
  {
    title: "Charge and discharge",
    hand: new CircuitHand(11)
      .battery([0, 0], [0, 280])
      .openSwitch([0, 0], [240, 0])
      .resistor([240, 0], [240, 280])
      .resistor([240, 0], [480, 0])
      .capacitor([480, 0], [480, 280])
      .line([480, 280], [0, 280])
      .ground([120, 280]),
    values: [
      element("voltage-source", 0, 140, { value: 9 }),
      element("switch", 120, -5, { closed: true }),
      element("resistor", 240, 140, { value: 1000 }),
      element("resistor", 360, 0, { value: 1000 }),
      element("capacitor", 480, 140, { value: 1e-3 }),
    ],
  },
  {
    title: "Tuned circuit",
    hand: new CircuitHand(23)
      .acSource([0, 0], [0, 260])
      .resistor([0, 0], [220, 0])
      .inductor([220, 0], [440, 0])
      .capacitor([440, 0], [440, 260])
      .line([440, 260], [0, 260]),
    values: [
      element("ac-source", 0, 130, { value: 1, frequency: 5000 }),
      element("resistor", 110, 0, { value: 68 }),
      element("inductor", 330, -5, { value: 0.01 }),
      element("capacitor", 440, 130, { value: 1e-7 }),
    ],
  },
  {
    title: "Rectifier",
    hand: new CircuitHand(37)
      .acSource([0, 0], [0, 260])
      .diode([0, 0], [260, 0])
      .capacitor([260, 0], [260, 260])
      .line([260, 0], [460, 0])
      .resistor([460, 0], [460, 260])
      .line([460, 260], [0, 260])
      .ground([130, 260]),
    values: [
      element("ac-source", 0, 130, { value: 12, frequency: 50 }),
      element("capacitor", 260, 130, { value: 47e-6 }),
      element("resistor", 460, 130, { value: 1000 }),
    ],
  },
  {
    title: "Wheatstone bridge",
    hand: new CircuitHand(41)
      .line([340, 40], [340, 0], [0, 0])
      .battery([0, 0], [0, 420])
      .line([0, 420], [340, 420], [340, 380])
      .resistor([340, 40], [170, 210])
      .resistor([340, 40], [510, 210])
      .resistor([170, 210], [340, 380])
      .resistor([510, 210], [340, 380])
      .resistor([170, 210], [510, 210]),
    values: [
      element("voltage-source", 0, 210, { value: 6 }),
      element("resistor", 255, 125, { value: 100 }),
      element("resistor", 425, 125, { value: 300 }),
      element("resistor", 255, 295, { value: 200 }),
      element("resistor", 425, 295, { value: 100 }),
      element("resistor", 340, 210, { value: 50 }),
    ],
  },
];

const hand = () => new CircuitHand(3);

export const LEGEND: Domain["legend"] = [
  { name: "Resistor", how: "A zigzag or a box, in a wire", hand: hand().resistor([0, 0], [140, 0]) },
  { name: "Capacitor", how: "Two equal plates", hand: hand().capacitor([0, 0], [120, 0]) },
  { name: "Inductor", how: "Humps or loops", hand: hand().inductor([0, 0], [140, 0]) },
  { name: "Battery", how: "Long and short plates, or a ring with + and −", hand: hand().battery([0, 0], [130, 0]) },
  { name: "AC source", how: "A ring with a wave", hand: hand().acSource([0, 0], [130, 0]) },
  { name: "Current source", how: "A ring with an arrow", hand: hand().currentSource([0, 0], [130, 0]) },
  { name: "Diode", how: "A triangle against a bar", hand: hand().diode([0, 0], [120, 0]) },
  { name: "Switch", how: "A raised lever. Click it to flip it", hand: hand().openSwitch([0, 0], [130, 0]) },
  { name: "Ground", how: "Three shrinking bars, if you like", hand: hand().ground([0, 0]) },
];
