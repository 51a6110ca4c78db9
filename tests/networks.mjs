// Networks in shorthand, every single slip in one, and a judge of `compare` that shares no code with it.
import { randomNumbers } from "./scenes.mjs";

const GROUND = "n0";
const DIRECTED = new Set(["diode", "voltage-source", "current-source"]);
const NODE_KINDS = { g: "ground", m: "mass", j: "junction", p: "pivot", s: "slider", n: "net" };
const ELEMENT_KINDS = {
  vibration: { k: "spring", c: "damper", f: "force" },
  linkage: { b: "bar" },
  circuit: {
    ...{ r: "resistor", c: "capacitor", l: "inductor", s: "switch", d: "diode" },
    ...{ v: "voltage-source", a: "ac-source", i: "current-source" },
  },
};

/** From words such as `k1:g-m1` or `r1:n1-n0=470`, where each id's letter gives its kind. */
export function network(domain, text) {
  const elements = text.split(/\s+/).map((word) => {
    const [, id, ends, value] = /^(\w+):([\w-]+)(?:=(.+))?$/.exec(word);
    return { id, kind: ELEMENT_KINDS[domain][id[0]], nodes: ends.split("-"), ...(value && { value: Number(value) }) };
  });
  const nodes = [...new Set(elements.flatMap((it) => it.nodes))].map((id) => ({ id, kind: NODE_KINDS[id[0]] }));
  return { domain, network: { nodes, elements } };
}

export function chooser(seed) {
  const centred = randomNumbers(seed);
  const random = () => centred() + 0.5;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const shuffled = (items) =>
    items
      .map((item) => [random(), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  return { random, pick, shuffled };
}

export function randomNetwork(seed) {
  const { pick } = chooser(seed);
  const [domain, letters] = pick([
    ["vibration", "mmj"],
    ["linkage", "gppps"],
    ["circuit", "n"],
  ]);
  const nodes = Array.from({ length: pick([2, 3, 4, 5, 6]) }, (_, index) => pick(letters) + (index + 1));
  if (domain === "vibration") nodes.push("g");
  const kinds = Object.keys(ELEMENT_KINDS[domain]).slice(0, pick([1, 3, 8]));
  const words = Array.from({ length: nodes.length + pick([0, 1, 3]) }, (_, index) => {
    const [kind, from] = [pick(kinds), pick(nodes)];
    return `${kind}${index + 1}:${from}${kind === "f" ? "" : `-${pick(nodes.filter((node) => node !== from))}`}`;
  });
  return network(domain, words.join(" "));
}

/** The same network with other ids but for a circuit's ground, in another order, and with undirected elements turned. */
export function disguise({ domain, network: { nodes, elements } }, seed) {
  const { random, shuffled } = chooser(seed);
  const ids = new Map(shuffled([...nodes, ...elements]).map(({ id }, index) => [id, id === GROUND ? id : `x${index}`]));
  const renamed = (part) => ({ ...part, id: ids.get(part.id) });
  const turned = (element) => {
    const ends = element.nodes.map((id) => ids.get(id));
    return { ...renamed(element), nodes: !DIRECTED.has(element.kind) && random() < 0.5 ? ends.reverse() : ends };
  };
  return { domain, network: { nodes: shuffled(nodes).map(renamed), elements: shuffled(elements).map(turned) } };
}

function without({ domain, network: { nodes, elements } }, id) {
  const stays = (part) => part.id !== id && !part.nodes?.includes(id);
  return { domain, network: { nodes: nodes.filter(stays), elements: elements.filter(stays) } };
}

/** Each deletion of an element or a drawn node, each move of one end to another node, and each reversal. */
export function* slips(diagram) {
  const { nodes, elements } = diagram.network;
  for (const { id } of [...elements, ...nodes.filter((node) => !isImplied(diagram, node))]) {
    yield { what: `deleting ${id}`, changed: without(diagram, id) };
  }
  for (const element of elements) {
    const moves = element.nodes.flatMap((end, place) =>
      nodes.filter(({ id }) => id !== end).map(({ id }) => element.nodes.with(place, id)),
    );
    for (const ends of DIRECTED.has(element.kind) ? [...moves, element.nodes.toReversed()] : moves) {
      const moved = elements.map((other) => (other === element ? { ...element, nodes: ends } : other));
      yield { what: `${element.id} to ${ends}`, changed: { ...diagram, network: { nodes, elements: moved } } };
    }
  }
}

function isImplied({ domain }, { kind }) {
  return kind === "net" || kind === "junction" || (kind === "ground" && domain === "vibration");
}

/** The nodes that count, and what lies between each two of them. Vibration's walls must already be one node. */
function tables(diagram) {
  const { nodes, elements } = diagram.network;
  const isFixed = (id) => nodes.some((node) => node.id === id && node.kind === "ground");
  const counted = elements.filter(({ kind, nodes: ends }) => kind !== "bar" || !ends.every(isFixed));
  const kept = nodes.filter((node) => !isImplied(diagram, node) || counted.some((it) => it.nodes.includes(node.id)));
  const seen = (a, b, { kind, nodes: [from, to = from] }) => {
    if (from === a.id && to === b.id) return [kind];
    return from === b.id && to === a.id ? [DIRECTED.has(kind) ? `against ${kind}` : kind] : [];
  };
  const between = kept.map((a) => kept.map((b) => String(counted.flatMap((it) => seen(a, b, it)).sort())));
  return { kinds: kept.map(({ kind }) => kind), ground: kept.findIndex(({ id }) => id === GROUND), between };
}

/** Tries every pairing of nodes. If `first` has a circuit's ground, it must pair with that of `second`. */
export function isSame(first, second, { ignoreGround = false } = {}) {
  const [a, b] = [tables(first), tables(second)];
  const extend = (images) => {
    const node = images.length;
    const fits = (image) =>
      !images.includes(image) &&
      a.kinds[node] === b.kinds[image] &&
      (ignoreGround || node !== a.ground || image === b.ground) &&
      [...images, image].every((other, earlier) => a.between[node][earlier] === b.between[image][other]);
    return node === a.kinds.length || b.kinds.some((_, image) => fits(image) && extend([...images, image]));
  };
  return a.kinds.length === b.kinds.length && extend([]);
}

const isAboutGround = ({ kind, parts }) => ["missing", "rewired"].includes(kind) && parts.reference[0] === GROUND;

/** Whether taking away the part that a difference blames, from each side that has it, leaves the same network. */
function explains({ kind, parts }, reference, attempt, options) {
  if (isAboutGround({ kind, parts })) return isSame(reference, attempt, { ignoreGround: true });
  const ours = kind === "extra" ? reference : without(reference, parts.reference[0]);
  const theirs = kind === "missing" ? attempt : without(attempt, parts.attempt[0]);
  return isSame(ours, theirs, options);
}

/** Compares a diagram with a disguised copy, and with one of each slip. Returns what `compare` got wrong. */
export async function audit(chalk, reference, seed) {
  const faults = [];
  let changes = 0;
  const all = [{ what: "a copy", changed: reference }, ...slips(reference)];
  for (const [index, { what, changed }] of all.entries()) {
    const attempt = disguise(changed, seed + index);
    const { matches, differences } = await chalk.compare(reference, attempt);
    const same = isSame(reference, attempt);
    // Taking the last element off the ground also takes the ground away, which may be a second difference.
    const isGroundLost = tables(reference).ground >= 0 && tables(attempt).ground < 0;
    if (isGroundLost && !matches && differences.length === 2)
      differences.splice(differences.findIndex(isAboutGround), 1);
    const isRight = same ? differences.length === 0 : differences.length === 1;
    changes += Number(!same);
    if (
      matches !== same ||
      !isRight ||
      !differences.every((it) => explains(it, reference, attempt, { ignoreGround: isGroundLost }))
    ) {
      faults.push(`${what}: ${matches} ${differences.map(({ message }) => message).join(" ")}`);
    }
  }
  return { copies: all.length, changes, faults };
}
