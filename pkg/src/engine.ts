// Runs the wasm's slow work away from the page's thread, with the types that Rust generated.
import init, * as wasm from "../wasm/chalkwork.js";
import { compileWasm } from "./assets.js";
import { ChalkworkError, toChalkworkError } from "./error.js";
import { type Host, LocalHost } from "./host.js";
import { WorkerHost } from "./worker-host.js";

type Wasm = typeof wasm;
type ArgumentsOf<F> = F extends (...args: infer A) => unknown ? A : never;
type ResultOf<F> = F extends (...args: never[]) => infer R ? R : never;
type ConstructorArgumentsOf<C> = C extends new (...args: infer A) => unknown ? A : never;
type InstanceOf<C> = C extends { prototype: infer I } ? I : never;

/** Calls a function of `T` by name. Arguments and results must be plain data or typed arrays. */
export type Call<T> = <N extends keyof T & string>(name: N, ...args: ArgumentsOf<T[N]>) => Promise<ResultOf<T[N]>>;

/** A Rust object that lives beside the slow work. */
export interface Remote<T> {
  call: Call<T>;
  /** Releases its memory. Later calls are refused. */
  free(): Promise<void>;
}

let loading: Promise<WebAssembly.Module> | undefined;

/** Compiles the wasm once, and also starts it in this thread for work that a frame waits on. */
async function load(): Promise<WebAssembly.Module> {
  try {
    const module = await compileWasm();
    await init({ module_or_path: module });
    return module;
  } catch (error) {
    loading = undefined;
    throw toChalkworkError(error, "load-failed");
  }
}

export class Engine {
  readonly #startHost: () => Host;
  #host: Host | undefined;
  #nextObject = 0;

  /** Uses a worker in a page. Node and workers have no page to keep responsive, so there it runs in place. */
  static async start(): Promise<Engine> {
    const module = await (loading ??= load());
    const inPage = typeof document !== "undefined" && typeof Worker !== "undefined";
    try {
      return new Engine(() => (inPage ? new WorkerHost(module) : new LocalHost()));
    } catch (error) {
      // A browser starts no worker whose script is on another origin.
      throw toChalkworkError(error, "load-failed");
    }
  }

  private constructor(startHost: () => Host) {
    this.#startHost = startHost;
    this.#host = startHost();
  }

  /** Calls a function that the wasm exports. */
  readonly call = (async (name: string, ...args: unknown[]) =>
    this.#liveHost().send({ kind: "call", name, args })) as Call<Wasm>;

  /** Constructs a class that the wasm exports. After a crash it is constructed again, and `restore` refills it. */
  async create<N extends keyof Wasm>(
    className: N,
    constructorArgs: ConstructorArgumentsOf<Wasm[N]>,
    restore?: (call: Call<InstanceOf<Wasm[N]>>) => Promise<unknown>,
  ): Promise<Remote<InstanceOf<Wasm[N]>>> {
    type ObjectCall = Call<InstanceOf<Wasm[N]>>;
    const object = this.#nextObject++;
    const construct = (host: Host) => host.send({ kind: "create", object, name: className, args: constructorArgs });
    const callOn =
      (host: Host) =>
      (name: string, ...args: unknown[]) =>
        host.send({ kind: "method", object, name, args });

    let home = this.#liveHost();
    let ready = construct(home);
    let freed = false;
    await ready;
    const call = async (name: string, ...args: unknown[]) => {
      if (freed) throw new ChalkworkError("closed", `this ${className} has been closed`);
      const host = this.#liveHost();
      if (host !== home) {
        home = host;
        ready = construct(host).then(() => restore?.(callOn(host) as ObjectCall));
      }
      await ready;
      return callOn(host)(name, ...args);
    };
    const free = async () => {
      freed = true;
      await ready.catch(() => undefined);
      if (!home.stopped) await home.send({ kind: "free", object });
    };
    return { call: call as ObjectCall, free };
  }

  close(): void {
    this.#host?.close();
    this.#host = undefined;
  }

  #liveHost(): Host {
    if (!this.#host) throw new ChalkworkError("closed", "this Chalkwork has been closed");
    if (this.#host.stopped) this.#host = this.#startHost();
    return this.#host;
  }
}
