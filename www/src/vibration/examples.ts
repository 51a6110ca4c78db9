import type { Kind, PartValues, VibrationValues } from "chalkwork";

import type { Domain, Example } from "../diagram/domain";
import { VibrationHand } from "./hand";

const part = (kind: Kind, x: number, y: number, values: VibrationValues): PartValues => ({
  kind,
  at: { x, y },
  ...values,
});

export const EXAMPLES: Example[] = [
  {
    title: "Damped oscillator",
    hand: new VibrationHand(11)
      .wall([0, 0], [0, 240])
      .spring([0, 72], [250, 72])
      .damper([0, 170], [250, 170])
      .mass([250, 35], [400, 205]),
    values: [
      part("mass", 325, 120, { value: 2, initial: [0.1] }),
      part("spring", 125, 72, { value: 50 }),
      part("damper", 125, 170, { value: 0.6 }),
    ],
  },
  {
    title: "Coupled masses",
    hand: new VibrationHand(23)
      .wall([0, 0], [0, 220])
      .spring([0, 62], [200, 62])
      .damper([0, 158], [200, 158])
      .mass([200, 30], [320, 190])
      .spring([320, 110], [520, 110])
      .mass([520, 55], [630, 165]),
    values: [
      part("mass", 260, 110, { value: 2 }),
      part("mass", 575, 110, { value: 1, initial: [0.1] }),
      part("spring", 100, 62, { value: 80 }),
      part("spring", 420, 110, { value: 30 }),
      part("damper", 100, 158, { value: 0.8 }),
    ],
  },
  {
    title: "Resonance",
    hand: new VibrationHand(37)
      .wall([260, 0], [0, 0])
      .spring([80, 0], [80, 200])
      .damper([180, 0], [180, 200])
      .mass([40, 200], [220, 300])
      .force([130, 300], [130, 400], [170, 375]),
    values: [
      part("mass", 130, 250, { value: 1 }),
      part("spring", 80, 100, { value: 36 }),
      part("damper", 180, 100, { value: 0.6 }),
      part("force", 130, 350, { value: 0.5, waveform: { shape: "sine", frequency: 6 } }),
    ],
  },
  {
    title: "Car suspension",
    hand: new VibrationHand(41)
      .mass([10, 0], [250, 100])
      .spring([80, 100], [80, 280])
      .damper([180, 280], [180, 100])
      .mass([45, 280], [215, 350])
      .spring([130, 350], [130, 500])
      .wall([10, 500], [250, 500]),
    values: [
      part("mass", 130, 50, { value: 300, initial: [0.08] }),
      part("mass", 130, 315, { value: 40 }),
      part("spring", 80, 190, { value: 20_000 }),
      part("damper", 180, 190, { value: 400 }),
      part("spring", 130, 425, { value: 180_000 }),
    ],
  },
];

export const LEGEND: Domain["legend"] = [
  { name: "Wall", how: "A line with hatching", hand: new VibrationHand(3).wall([0, 0], [130, 0]) },
  { name: "Spring", how: "A zigzag or a coil", hand: new VibrationHand(5).spring([0, 0], [150, 0]) },
  { name: "Damper", how: "A cup with a piston", hand: new VibrationHand(7).damper([0, 0], [150, 0]) },
  { name: "Mass", how: "A box or a circle", hand: new VibrationHand(9).mass([0, 0], [100, 62]) },
  { name: "Force", how: "An arrow on a mass, marked F", hand: new VibrationHand(13).force([0, 0], [100, 0], [130, 0]) },
];
