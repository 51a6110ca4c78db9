import type { Diagram } from "chalkwork";

import type { Content, Worksheet } from "../page/page";

/** The longest prompt, in characters: a paragraph, which still leaves a short link. */
export const MAX_PROMPT = 2000;

/** A worksheet holds the answer's network and nothing else of the teacher's page: no ink, names or values. */
export function createWorksheet(prompt: string, { domain, network }: Diagram): Worksheet {
  const nodes = network.nodes.map(({ id, kind }) => ({ id, kind }));
  const elements = network.elements.map(({ id, kind, nodes }) => ({ id, kind, nodes }));
  return { prompt, answer: { domain, network: { nodes, elements } } };
}

/** A board may come from anyone. Its answer's network is checked when it is compared. */
export function worksheetOf({ worksheet }: Content): Worksheet | undefined {
  const { prompt, answer } = (worksheet ?? {}) as Partial<Worksheet>;
  return typeof prompt === "string" && typeof answer?.domain === "string" ? worksheet : undefined;
}
