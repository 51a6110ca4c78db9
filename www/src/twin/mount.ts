// A mass-spring system's electrical twin, shown beside it on request.
import "./twin.css";

import { Zap } from "lucide";

import { type App, withRoom } from "../app";
import type { DiagramHost } from "../diagram/host";
import { reachOf } from "../diagram/parts";
import { union } from "../page/box";
import { button, el, setPressed } from "../ui/dom";
import { latest } from "../ui/latest";
import { VibrationRun } from "../vibration/run";
import { TwinFigure } from "./figure";
import { TwinReport } from "./report";

const TITLE = "Electrical twin";

export function mountTwin(app: App, host: DiagramHost): void {
  const { session } = host;
  const { stage } = app;
  let isWanted = false;
  /** The view makes room for the twin when it is first asked for. */
  let needsRoom = false;
  let figure: TwinFigure | undefined;
  let madeFor: object | undefined;

  const report = new TwinReport(stage);
  const reason = el("p", { className: "hint", role: "status" });
  const onClick = () => {
    needsRoom = isWanted = !isWanted;
    update();
  };
  const toggle = button({ label: "Show the twin", icon: Zap, onClick });
  const header = el("header", {}, el("h2", {}, TITLE), el("div", { className: "switches" }, toggle));
  const section = el(
    "section",
    { className: "section", ariaLabel: TITLE, hidden: true },
    header,
    report.element,
    reason,
  );

  const show = (next: TwinFigure | undefined, why = "") => {
    figure?.schematic.dispose();
    figure = next;
    report.element.hidden = !figure;
    Object.assign(reason, { textContent: why, hidden: !why });
    stage.redraw();
    if (!figure) return;
    report.show(figure);
    if (!needsRoom) return;
    needsRoom = false;
    stage.view.fit(withRoom(union([reachOf(figure.system), figure.box])), stage.view.zoom);
    section.scrollIntoView({ block: "nearest" });
  };
  const update = latest(async () => {
    const run = session.run instanceof VibrationRun ? session.run : undefined;
    section.hidden = !run;
    setPressed(toggle, isWanted);
    const settings = isWanted ? run?.simulation.settings : undefined;
    if (settings && settings === madeFor) return;
    madeFor = settings;
    if (!run || !settings) {
      show(undefined);
      return;
    }
    try {
      const chalk = await app.chalk;
      const twin = await chalk.electricalTwin(run.diagram, settings);
      show(new TwinFigure(run.diagram, twin, await chalk.redraw(twin.diagram)));
    } catch (error) {
      show(undefined, error instanceof Error ? error.message : String(error));
    }
  });

  session.changed.on(update);
  session.runChanged.on(update);
  app.extras.push(() =>
    app.mode?.id === "diagram" && session.current.some(({ diagram }) => diagram === figure?.system)
      ? figure?.box
      : undefined,
  );
  host.addSection("results", section);
  host.addOverlay(
    (context) => figure?.system === session.run?.diagram && figure?.draw(context, stage, session.run?.pose()),
  );
}
