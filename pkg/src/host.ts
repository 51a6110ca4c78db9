// Carries out requests on the wasm module, in whichever thread it is loaded.
import * as wasm from "../wasm/chalkwork.js";
import { withCode } from "./error.js";

export type Request =
  | { kind: "call"; name: string; args: unknown[] }
  | { kind: "create"; object: number; name: string; args: unknown[] }
  | { kind: "method"; object: number; name: string; args: unknown[] }
  | { kind: "free"; object: number };

/** A place where requests are carried out, in the order that they were sent. */
export interface Host {
  /** Once true, its objects are gone and it takes no more requests. */
  readonly stopped: boolean;
  send(request: Request): Promise<unknown>;
  close(): void;
}

type Constructor = new (...args: unknown[]) => { free(): void };

function invoke(target: object | undefined, name: string, args: unknown[]): unknown {
  if (!target) throw new Error(`${name} was called on an object that does not exist`);
  return (Reflect.get(target, name) as (...args: unknown[]) => unknown).apply(target, args);
}

export class LocalHost implements Host {
  readonly stopped = false;
  readonly #objects = new Map<number, { free(): void }>();

  send(request: Request): Promise<unknown> {
    try {
      return Promise.resolve(this.#carryOut(request));
    } catch (error) {
      return Promise.reject(withCode(error));
    }
  }

  close(): void {
    for (const object of this.#objects.values()) object.free();
    this.#objects.clear();
  }

  #carryOut(request: Request): unknown {
    switch (request.kind) {
      case "call":
        return invoke(wasm, request.name, request.args);
      case "create":
        this.#objects.set(request.object, new (Reflect.get(wasm, request.name) as Constructor)(...request.args));
        return;
      case "method":
        return invoke(this.#objects.get(request.object), request.name, request.args);
      case "free":
        this.#objects.get(request.object)?.free();
        this.#objects.delete(request.object);
        return;
    }
  }
}
