// The package, for code that cannot wait for it.
import type { Chalkwork } from "chalkwork";

let loaded: Chalkwork | undefined;

/** Called before the first diagram is read. */
export function setChalk(chalk: Chalkwork): void {
  loaded = chalk;
}

export function getChalk(): Chalkwork {
  if (!loaded) throw new Error("Chalkwork is still loading.");
  return loaded;
}
