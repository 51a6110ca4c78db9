/** What kind of thing went wrong. */
export type ErrorCode =
  | "invalid-sketch"
  | "unreadable-file"
  | "invalid-argument"
  | "too-large"
  | "model"
  | "load-failed"
  | "crashed"
  | "cancelled"
  | "closed";

/** The one type of error that Chalkwork throws. */
export class ChalkworkError extends Error {
  override readonly name = "ChalkworkError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Passes a ChalkworkError through, and gives anything else the code. */
export function toChalkworkError(error: unknown, code: ErrorCode): ChalkworkError {
  if (error instanceof ChalkworkError) return error;
  const reason = error instanceof Error ? error.message : String(error);
  // A trap's own message is a bare word such as "unreachable". A panic's text goes to the console.
  const message =
    error instanceof WebAssembly.RuntimeError ? `a fault in Chalkwork stopped the call (${reason})` : reason;
  return new ChalkworkError(code, message, { cause: error });
}

/** A `TypeError` comes from an argument of the wrong type. Anything else that has no code is a fault of ours. */
export function withCode(error: unknown): ChalkworkError {
  return toChalkworkError(error, error instanceof TypeError ? "invalid-argument" : "crashed");
}

/** The same calls, whose every failure is a ChalkworkError. */
export function withCodes<T extends Record<keyof T, (...args: never[]) => unknown>>(calls: T): T {
  const wrapped = Object.entries<(...args: never[]) => unknown>(calls).map(([name, call]) => [
    name,
    (...args: never[]) => {
      try {
        const result = call(...args);
        return result instanceof Promise ? result.catch((error: unknown) => Promise.reject(withCode(error))) : result;
      } catch (error) {
        throw withCode(error);
      }
    },
  ]);
  return Object.fromEntries(wrapped) as T;
}
