// Says which classic the diagram is.
import "./classics.css";

import type { Classic, Likeness } from "chalkwork";
import { BookmarkPlus } from "lucide";

import type { App } from "../app";
import type { DiagramHost } from "../diagram/host";
import { canRun } from "../diagram/parts";
import { button, el } from "../ui/dom";
import { latest } from "../ui/latest";
import { openClassics } from "./dialog";
import { ownClassics } from "./store";

/** The shipped classics still serve where storage is blocked. The dialog says what is wrong with it. */
function readableClassics(): Classic[] {
  try {
    return ownClassics();
  } catch {
    return [];
  }
}

function formatNames([first, ...others]: Likeness[]): (Node | string)[] {
  if (!first) return ["Unnamed diagram"];
  const name = el("b", { title: first.about }, first.name);
  return [name, others.length > 0 ? `, also ${others.map((other) => other.name).join(", ")}` : ""];
}

export function mountClassics(app: App, host: DiagramHost): void {
  const { session } = host;
  const text = el("span");
  const open = async () => session.subject && openClassics(await app.chalk, session.subject.diagram, update);
  const add = button({ label: "Name this diagram", icon: BookmarkPlus, kind: "icon", onClick: () => void open() });
  const line = el("p", { className: "classic", hidden: true }, text, add);

  /** Typed lengths and tidying can change a linkage's name. No setting of another domain can. */
  const getLinkageSettings = () => (session.run?.diagram.domain === "linkage" ? session.run.settings : undefined);
  const update = latest(async () => {
    const diagram = session.subject?.diagram;
    // On a worksheet, a name would give the answer away.
    const isVisible = diagram && canRun(diagram) && !app.page.content.worksheet;
    try {
      const options = { classics: readableClassics(), settings: getLinkageSettings() };
      const classics = isVisible ? await (await app.chalk).identify(diagram, options) : [];
      text.replaceChildren(...formatNames(classics.filter(({ matches }) => matches)));
    } catch (error) {
      text.textContent = `It could not be named: ${error instanceof Error ? error.message : String(error)}`;
    }
    line.hidden = !isVisible;
  });
  session.changed.on(update);
  session.runChanged.on(() => getLinkageSettings() && update());
  host.addSection("findings", line);
}
