import type { Content } from "../../page/page";
import { el, section } from "../../ui/dom";
import type { Domains, Example } from "../domain";
import { thumbnail } from "../thumbnail";

const PEN_WIDTH = 3;

function contentOf({ hand, values }: Example): Content {
  return { strokes: hand.strokes.map((points) => ({ points, color: "plain", width: PEN_WIDTH })), values };
}

/** Examples for an empty page. They sit in the panel, so that a first stroke can begin anywhere. */
export function examples(domains: Domains, open: (content: Content) => void): HTMLElement {
  const cards = Object.values(domains)
    .flatMap((domain) => domain.examples)
    .map((example) => {
      const onclick = () => open(contentOf(example));
      return el(
        "button",
        { type: "button", className: "example", onclick },
        thumbnail(example.hand.strokes),
        example.title,
      );
    });
  return section("Try an example", el("div", { className: "examples" }, ...cards));
}
