import type { App } from "../app";
import { Circuits } from "../circuit/domain";
import { Linkages } from "../linkage/domain";
import { Vibration } from "../vibration/domain";
import type { Domains } from "./domain";

export function createDomains(app: App): Domains {
  return { vibration: new Vibration(app.stage), linkage: new Linkages(app.stage), circuit: new Circuits(app) };
}
