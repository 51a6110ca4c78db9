import type { Kind, PartValues, LinkageValues } from "chalkwork";

import type { Domain, Example } from "../diagram/domain";
import type { XY } from "../diagram/hand";
import { LinkageHand } from "./hand";

const part = (kind: Kind, [x, y]: XY, values: LinkageValues): PartValues => ({ kind, at: { x, y }, ...values });

// prettier-ignore
function fourBar(): Example {
  const [a, b, c, d, point]: [XY, XY, XY, XY, XY] = [[0, 0], [45, -95], [340, -225], [380, 0], [130, -290]];
  const hand = new LinkageHand(17).fixed(a).fixed(d).pins(b, c, point).bars(a, b, c, d).bars(b, point, c);
  return { title: "Four-bar", hand, values: [] };
}

// prettier-ignore
function sliderCrank(): Example {
  const [axle, crank, piston]: [XY, XY, XY] = [[0, 0], [30, -115], [370, 0]];
  const hand = new LinkageHand(19).fixed(axle).pins(crank).slider(piston, 150).bars(axle, crank, piston);
  return { title: "Slider-crank", hand, values: [] };
}

// prettier-ignore
function peaucellier(): Example {
  const [origin, axle, crank]: [XY, XY, XY] = [[0, 0], [150, 0], [294, 50]];
  const [upper, lower, tracer]: [XY, XY, XY] = [[420, -128], [357, 262], [484, 90]];
  const hand = new LinkageHand(29).fixed(origin).fixed(axle).pins(crank, upper, lower, tracer);
  hand.bars(axle, crank, upper, tracer, lower, crank).bars(upper, origin, lower);
  return { title: "Peaucellier’s line", hand, values: [part("ground", origin, { whole: { tidy: true } })] };
}

/** Jansen's own lengths, typed in, since his leg stumbles if they are a little off. */
// prettier-ignore
function jansen(): Example {
  const [hip, axle, crank, top]: [XY, XY, XY, XY] = [[0, 0], [190, -39], [140, -95], [-93, -185]];
  const [knee, back, heel, foot]: [XY, XY, XY, XY] = [[30, 194], [-185, 78], [-138, 269], [164, 399]];
  const bars: [XY, XY, number][] = [
    [axle, crank, 0.15], [crank, top, 0.5], [crank, knee, 0.619], [hip, top, 0.415], [hip, knee, 0.393],
    [hip, back, 0.401], [top, back, 0.558], [back, heel, 0.394], [knee, heel, 0.367], [heel, foot, 0.657],
    [knee, foot, 0.49],
  ];
  const hand = new LinkageHand(31).fixedOnRight(hip).fixed(axle).pins(crank, top, knee, back, heel, foot);
  for (const [from, to] of bars) hand.bars(from, to);
  const lengths = bars.map(([from, to, length]) => part("bar", [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], { length }));
  const frame = [hip, axle].map((pin) => part("ground", pin, { length: 0.388 }));
  return { title: "Jansen’s leg", hand, values: [...lengths, ...frame] };
}

// prettier-ignore
function doublePendulum(): Example {
  const [hook, first, second]: [XY, XY, XY] = [[0, 0], [125, 80], [270, 45]];
  const hand = new LinkageHand(43).wall([90, -8], [-90, -8]).pins(hook, first, second).bars(hook, first, second);
  return { title: "Double pendulum", hand, values: [] };
}

// prettier-ignore
function truss(): Example {
  const [pin, left, right, roller]: [XY, XY, XY, XY] = [[0, 0], [200, 0], [400, 0], [600, 0]];
  const [a, b, c]: [XY, XY, XY] = [[100, -173], [300, -173], [500, -173]];
  const hand = new LinkageHand(47).fixed(pin).roller(roller).pins(left, right, a, b, c);
  hand.bars(pin, left, right, roller).bars(pin, a, left, b, right, c, roller).bars(a, b, c);
  const values = [part("ground", pin, { whole: { tidy: true } }), part("pivot", left, { load: { x: 0, y: 3000 } })];
  return { title: "Warren truss", hand, values };
}

export const EXAMPLES: Example[] = [fourBar(), sliderCrank(), peaucellier(), jansen(), doublePendulum(), truss()];

// prettier-ignore
export const LEGEND: Domain["legend"] = [
  { name: "Fixed pin", how: "A circle on a triangle", hand: new LinkageHand(3).fixed([0, 0]) },
  { name: "Bar", how: "A line between two circles", hand: new LinkageHand(5).pins([0, 30], [130, 0]).bars([0, 30], [130, 0]) },
  { name: "Slider", how: "A block on a guide, or a roller", hand: new LinkageHand(7).slider([0, 0], 75) },
];
