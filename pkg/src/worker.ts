// The worker's entry. Its first message is the compiled wasm module; the rest are requests.
import init from "../wasm/chalkwork.js";
import { type ErrorCode, toChalkworkError } from "./error.js";
import { LocalHost, type Request } from "./host.js";

export interface Question {
  id: number;
  request: Request;
}

export type Answer = { id: number; value: unknown } | { id: number; code: ErrorCode; message: string };

const host = new LocalHost();

/** The buffers of a result's typed arrays, which move to the page without a copy. */
function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}

async function answer({ id, request }: Question, ready: Promise<unknown>): Promise<void> {
  try {
    await ready;
    const value = await host.send(request);
    postMessage({ id, value } satisfies Answer, { transfer: [...new Set(buffersIn(value))] });
  } catch (error) {
    const { code, message } = toChalkworkError(error, "crashed");
    postMessage({ id, code, message } satisfies Answer);
  }
}

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const ready = init({ module_or_path: module });
  onmessage = ({ data }: MessageEvent<Question>) => void answer(data, ready);
};
