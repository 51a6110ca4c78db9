// Scores recognized diagrams against labelled cases, with a judge that shares no code with the product.
import { isSame } from "../tests/networks.mjs";

/** In a vibration diagram all walls are one node. */
function mergeWalls({ domain, network: { nodes, elements } }) {
  const walls = domain === "vibration" ? nodes.filter(({ kind }) => kind === "ground").map(({ id }) => id) : [];
  const toMerged = (id) => (walls.includes(id) ? walls[0] : id);
  const network = {
    nodes: nodes.filter(({ id }) => toMerged(id) === id),
    elements: elements.map((element) => ({ ...element, nodes: element.nodes.map(toMerged) })),
  };
  return { domain, network };
}

/** `right`, `right, flagged`, `wrong, flagged` or `silently wrong`. A case with no `truth` must be blocked from running. */
export function scoreCase({ domain, truth }, diagram) {
  if (diagram.error) return "wrong, flagged";
  const isFlagged = diagram.problems.some(({ code }) => code !== "doubtful-value");
  if (!truth && diagram.problems.some(({ blocking }) => blocking)) return "right";
  if (
    truth &&
    domain === diagram.domain &&
    isSame(mergeWalls({ domain, network: truth }), mergeWalls(diagram), { ignoreGround: true })
  ) {
    return isFlagged ? "right, flagged" : "right";
  }
  return isFlagged ? "wrong, flagged" : "silently wrong";
}

function summarize(name, cases, outcomes) {
  const count = (...kinds) => cases.filter(({ id }) => kinds.includes(outcomes[id])).length;
  const rightCount = count("right", "right, flagged");
  return [
    `${name}: ${rightCount} of ${cases.length} right (${Math.round((100 * rightCount) / cases.length)}%)`,
    `${count("silently wrong")} silently wrong`,
    `${count("right, flagged")} right but flagged`,
  ].join("; ");
}

/** The wrong cases, or with `savedOutcomes` those that changed; then totals by writer, by domain and in all. */
export function formatReport(cases, outcomes, savedOutcomes) {
  const isListed = (id) => (savedOutcomes ? savedOutcomes[id] !== outcomes[id] : !outcomes[id].startsWith("right"));
  const describeChange = (id) => (savedOutcomes ? `${savedOutcomes[id] ?? "new"} -> ` : "");
  const listed = cases.filter(({ id }) => isListed(id)).map(({ id }) => `${id}: ${describeChange(id)}${outcomes[id]}`);
  const summarizeBy = (key) =>
    [...Map.groupBy(cases, (each) => each[key] ?? "none")].map(([value, group]) =>
      summarize(`${key} ${value}`, group, outcomes),
    );
  return [...listed, ...summarizeBy("writer"), ...summarizeBy("domain"), summarize("all", cases, outcomes)].join("\n");
}
