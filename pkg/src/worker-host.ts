// The page's end of the worker.
import { startWorker } from "./assets.js";
import { ChalkworkError, toChalkworkError } from "./error.js";
import type { Host, Request } from "./host.js";
import type { Answer, Question } from "./worker.js";

export class WorkerHost implements Host {
  readonly #worker = startWorker();
  readonly #waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #nextId = 0;
  #stoppedBy: ChalkworkError | undefined;

  constructor(module: WebAssembly.Module) {
    this.#worker.onmessage = ({ data }: MessageEvent<Answer>) => this.#receive(data);
    this.#worker.onmessageerror = () => this.#stop(new ChalkworkError("crashed", "the worker's answer was unreadable"));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#stop(new ChalkworkError("crashed", `the worker stopped: ${event.message || "its script did not load"}`));
    };
    this.#worker.postMessage(module);
  }

  get stopped(): boolean {
    return this.#stoppedBy !== undefined;
  }

  send(request: Request): Promise<unknown> {
    if (this.#stoppedBy) return Promise.reject(this.#stoppedBy);
    const id = this.#nextId++;
    try {
      this.#worker.postMessage({ id, request } satisfies Question);
    } catch (error) {
      // An argument that cannot be cloned, such as a function.
      return Promise.reject(toChalkworkError(error, "invalid-argument"));
    }
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  close(): void {
    this.#stop(new ChalkworkError("closed", "Chalkwork was closed before it could answer"));
  }

  #receive(answer: Answer): void {
    const waiting = this.#waiting.get(answer.id);
    this.#waiting.delete(answer.id);
    if ("value" in answer) {
      waiting?.resolve(answer.value);
      return;
    }
    const error = new ChalkworkError(answer.code, answer.message);
    waiting?.reject(error);
    // After a trap the wasm's memory cannot be trusted.
    if (error.code === "crashed") this.#stop(error);
  }

  #stop(reason: ChalkworkError): void {
    this.#stoppedBy = reason;
    this.#worker.terminate();
    for (const waiting of this.#waiting.values()) waiting.reject(reason);
    this.#waiting.clear();
  }
}
