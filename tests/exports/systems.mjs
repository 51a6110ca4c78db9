// The systems whose exported models are run.

const KINDS = { g: "ground", m: "mass", j: "junction", k: "spring", c: "damper", f: "force", p: "pivot", s: "slider" };

const symbol = (id, kind, more) => ({ id, kind, box: [0, 0, 1, 1], score: 1, outline: [], ...more });

/** Reads `m1=2; k1=50 g m1; f1 m1`. `degrees` gives the directions of the elements that are not level. */
function vibration(text, degrees = {}) {
  const [nodes, elements] = [new Map(), []];
  for (const part of text.split("; ")) {
    const [[id, value], ...ends] = part.split(" ").map((word, i) => (i === 0 ? word.split("=") : word));
    const own = { id, kind: KINDS[id[0]], value: value && Number(value) };
    if (ends.length === 0) nodes.set(id, own);
    else elements.push({ ...own, nodes: ends });
    for (const end of ends) if (!nodes.has(end)) nodes.set(end, { id: end, kind: KINDS[end[0]] });
  }
  const symbols = Object.entries(degrees).map(([id, angle]) => {
    const tip = { x: 80 * Math.cos((angle * Math.PI) / 180), y: -80 * Math.sin((angle * Math.PI) / 180) };
    return symbol(id, KINDS[id[0]], { axis: [{ x: 0, y: 0 }, tip] });
  });
  return { domain: "vibration", symbols, network: { nodes: [...nodes.values()], elements } };
}

/** Takes pins as `id: [x, y]`, with a slider's slope third, and bars as `g1-p1 p1-s1`. */
function linkage(pins, bars) {
  const symbols = Object.entries(pins).map(([id, [x, y, slope = 0]]) => {
    const axis = id[0] === "s" ? [-50, 50].map((along) => ({ x: x + along, y: y + slope * along })) : undefined;
    return symbol(id, KINDS[id[0]], { box: [x - 9, y - 9, x + 9, y + 9], pin: { x, y }, axis });
  });
  const elements = bars.split(" ").map((bar, i) => ({ id: `b${i + 1}`, kind: "bar", nodes: bar.split("-") }));
  return { domain: "linkage", symbols, network: { nodes: symbols.map(({ id, kind }) => ({ id, kind })), elements } };
}

/** Gives the parts these names in turn, the ground of a vibrating system apart. */
function named(diagram, names) {
  const parts = [...diagram.network.nodes, ...diagram.network.elements].filter(({ id }) => id !== "g");
  parts.forEach((part, i) => (part.name = names[i]));
  return diagram;
}

/** Adds to the id of each part but a vibrating system's ground. A part with no name is called by its id, unabridged. */
function withIds(diagram, endings) {
  const ids = [...diagram.network.nodes, ...diagram.network.elements].map(({ id }) => id).filter((id) => id !== "g");
  const renamed = (_, value) => (ids.includes(value) ? value + endings[ids.indexOf(value)] : value);
  return JSON.parse(JSON.stringify(diagram), renamed);
}

/** Each would stop a tool, or change its answer, if it reached the file as it is. */
const HOSTILE = [
  'a"; exit(3) #',
  "b\nexit(3)\r\n%{",
  "<c/> & --> \\",
  "lambda",
  "end",
  "time",
  "ω₁",
  "弹簧",
  "=1+1",
  "t",
];
const HOSTILE_TITLE = 'x" \\ \n exit(3) <!-- coding: utf-16 --> %{';

const sine = (frequency) => ({ shape: "sine", frequency });

export const VIBRATION = {
  "an oscillator with assumed values and hostile ids": { diagram: withIds(vibration("k1 g m1; c1 g m1"), HOSTILE) },
  "two masses under a step, a sine and a blow, with hostile labels": {
    title: HOSTILE_TITLE,
    diagram: named(
      vibration(
        "m1=2; m2=0.5; k1=80 g m1; k2=30 m1 m2; c1=0.4 m1 m2; f1=3 m1; f2=2 m2; f3=0.2 m2; k3=9 g m2; c2=1 g m1",
      ),
      HOSTILE,
    ),
    settings: {
      forces: { f2: sine(9), f3: { shape: "impulse" } },
      phases: { f2: 90 },
      initial: { m1: -0.02 },
      velocities: { m2: 0.3 },
    },
  },
  "massless junctions of every kind, pushed and struck": {
    diagram: vibration(
      "m1=1; k1=60 g j1; k2=90 j1 m1; k3=40 m1 j2; c1=3 j2 j3; c2=1 j2 j3; k4=25 j3 g; " +
        "k5=20 m1 j4; c3=2 j4 j5; c4=4 j5 j6; c5=1 j4 j6; k6=30 j6 g; f1=2 j1; f2=0.1 j1; f3=1 j2; f4=0.1 j3",
    ),
    settings: {
      forces: { f2: { shape: "impulse" }, f3: sine(4), f4: { shape: "impulse" } },
      phases: { f3: -40 },
      initial: { m1: 0.03 },
    },
  },
  "a quarter car between a step and a shaker, with the scripts' own words for labels": {
    diagram: named(
      vibration("m1=250; m2=40; m3; m4; k1=16000 m1 m2; c1=1000 m1 m2; k2=160000 m2 m3; c2=300 m2 m3; c3=400 m1 m4"),
      [...["masses", "M", "x1", "np", "stiffness", "sin", "K", "ΔK", "der"]],
    ),
    settings: {
      bases: { m3: { amplitude: 0.05, waveform: { shape: "step" } }, m4: { amplitude: 0.02, waveform: sine(7) } },
      phases: { m4: 60 },
    },
    duration: 3,
  },
  "a mass in the plane, on slanted springs and a slanted Maxwell arm": {
    diagram: vibration("m1=1; k1=50 g m1; k2=70 g m1; k3=30 g j1; c1=2 j1 m1; f1=4 m1", {
      k1: 0,
      k2: 90,
      k3: 30,
      c1: 30,
      f1: 60,
    }),
  },
  "a stiff system": { diagram: vibration("m1=1; k1=40 g m1; k2=50000 m1 j1; c1=0.5 j1 g") },
  "a Kelvin-Voigt model with no mass": { diagram: vibration("k1=10 g j1; c1=5 g j1; f1=1 j1"), duration: 3 },
  "a microscopic resonator": {
    diagram: vibration("m1=2e-9; k1=3 g m1; k2=2 m1 j1; c1=1e-5 j1 g"),
    settings: { initial: { m1: 1e-7 } },
  },
};

const CRANK_ROCKER = { g1: [0, 0], p1: [40, -70], p2: [260, -190], g2: [300, 0] };
const FOUR_BAR = "g1-p1 p1-p2 p2-g2";

export const LINKAGES = {
  "a double pendulum with hostile labels": {
    title: HOSTILE_TITLE,
    diagram: named(linkage({ g1: [0, 0], p1: [90, 120], p2: [200, 190] }, "g1-p1 p1-p2"), [
      ...HOSTILE.slice(0, 3),
      "world",
      "motor",
    ]),
    settings: { masses: { p1: 2, p2: 0.5 }, lengths: { b1: 0.8 } },
    duration: 5,
  },
  "a pendulum that is pushed, with hostile ids": {
    diagram: withIds(linkage({ g1: [0, 0], p1: [0, 150], p2: [0, 280] }, "g1-p1 p1-p2"), HOSTILE),
    duration: 4,
  },
  "a pendulum on a sloping slider": {
    diagram: linkage({ s1: [0, 0, 0.02], p1: [110, 100] }, "s1-p1"),
    duration: 4,
  },
  "a four-bar loop that swings": {
    diagram: linkage(CRANK_ROCKER, FOUR_BAR),
    settings: { mover: "gravity" },
    duration: 3,
  },
  "a crank-rocker with a coupler plate": {
    diagram: linkage({ ...CRANK_ROCKER, p3: [110, -230] }, `${FOUR_BAR} p1-p3 p2-p3`),
    settings: { speed: -5 },
    duration: 2.5,
  },
  "a slider-crank with a point on its rod": {
    diagram: linkage({ g1: [0, 0], p1: [50, -60], p2: [170, -20], s1: [290, 20, 0.1] }, "g1-p1 p1-p2 p2-s1"),
    duration: 4,
  },
  "a rocker that drives": { diagram: linkage(CRANK_ROCKER, FOUR_BAR), settings: { motor: "g2" }, duration: 4 },
  "a slider that drives": {
    diagram: linkage({ g1: [0, 0], p1: [50, -60], s1: [290, 0] }, "g1-p1 p1-s1"),
    settings: { motor: "s1" },
    duration: 4,
  },
  "a five-bar driven at a pivot, with a joint held": {
    diagram: linkage(
      { g1: [0, 0], p1: [20, -70], p2: [170, -220], p3: [290, -90], g2: [300, 0] },
      "g1-p1 p1-p2 p2-p3 p3-g2",
    ),
    settings: { motor: "p2" },
    duration: 4,
  },
};

export const TRUSS = {
  diagram: linkage(
    { g1: [0, 0], p1: [200, 0], p2: [400, 0], s1: [600, 0], p3: [200, -150], p4: [400, -150] },
    "g1-p1 p1-p2 p2-s1 g1-p3 p3-p4 p4-s1 p1-p3 p2-p4 p1-p4 p2-p3",
  ),
  settings: { loads: { p1: { x: 0, y: 2000 }, p4: { x: 500, y: 300 } } },
};
