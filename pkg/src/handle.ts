import { ChalkworkError, withCode } from "./error.js";

/** Owns a Rust object on the caller's thread, and gives its misuse a typed error. */
export abstract class Handle<T extends { free(): void }> {
  #object: T | undefined;

  constructor(object: T) {
    this.#object = object;
  }

  get disposed(): boolean {
    return this.#object === undefined;
  }

  /** Releases its memory. Later calls fail with the code `closed`. */
  dispose(): void {
    this.#object?.free();
    this.#object = undefined;
  }

  protected use<R>(action: (object: T) => R): R {
    if (!this.#object) throw new ChalkworkError("closed", "this object has been disposed of");
    try {
      return action(this.#object);
    } catch (error) {
      throw withCode(error);
    }
  }
}

/** Makes something at once, but reports a failure as a rejection, as the calls that use the worker do. */
export function promised<T>(make: () => T): Promise<T> {
  return new Promise((resolve) => resolve(make()));
}
