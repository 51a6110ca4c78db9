// wasm-bindgen takes the type of a string or a number on trust, so these are checked before they cross.
import { ChalkworkError, toChalkworkError } from "./error.js";

export function text(value: unknown, name: string): string {
  if (typeof value !== "string") throw new ChalkworkError("invalid-argument", `the ${name} must be a string`);
  return value;
}

export function wholeNumber(value: unknown, name: string): number {
  if (typeof value !== "number" || value >>> 0 !== value) {
    throw new ChalkworkError("invalid-argument", `the ${name} must be a whole number`);
  }
  return value;
}

export function json(value: unknown): string {
  try {
    // Inside a list, what JSON cannot hold becomes null rather than undefined.
    return JSON.stringify([value]).slice(1, -1);
  } catch (error) {
    throw toChalkworkError(error, "invalid-argument");
  }
}

/** Deeper than any argument, and shallow enough for the wasm's stack. It also ends a cycle. */
const MAX_DEPTH = 64;

/**
 * A copy that holds only what JSON can, without the fields that are undefined. The wasm calls this too.
 * Throws, naming the field from `path` on, where JSON would turn a value into null or leave it out.
 */
export function toPlainData<T>(value: T, path: string): T {
  return copyPlainData(value, path, 0) as T;
}

function copyPlainData(value: unknown, path: string, depth: number): unknown {
  const reject = (reason: string) => new ChalkworkError("invalid-argument", `${path} ${reason}`);
  if (value === undefined || value === null) return null;
  if (typeof value === "number" && !Number.isFinite(value)) throw reject(`must be a finite number, not ${value}`);
  if (["number", "string", "boolean"].includes(typeof value)) return value;
  if (typeof value !== "object") throw reject(`must be plain data, not a ${typeof value}`);
  if (depth >= MAX_DEPTH) throw reject(`is nested more than ${MAX_DEPTH} deep`);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return Array.from(value as ArrayLike<unknown>, (item, index) =>
      copyPlainData(item, `${path}[${index}]`, depth + 1),
    );
  }
  // A DOMPoint has its coordinates in getters, and gives them through toJSON.
  const source = "toJSON" in value && typeof value.toJSON === "function" ? (value.toJSON as () => unknown)() : value;
  const fields =
    source instanceof Map ? [...(source as Map<string, unknown>)] : Object.entries(Object(source) as object);
  const defined = fields.filter(([, field]) => field !== undefined);
  return Object.fromEntries(defined.map(([key, field]) => [key, copyPlainData(field, `${path}.${key}`, depth + 1)]));
}

/** Throws, naming it, if `options` has a field that is not one of `knownFields`. */
export function checkOptions(options: unknown, knownFields: readonly string[]): void {
  const fields = Object.entries(Object(options) as Record<string, unknown>);
  const unknown = fields.find(([key, value]) => value !== undefined && !knownFields.includes(key));
  if (!unknown) return;
  const message = `unknown option \`${unknown[0]}\`, expected ${knownFields.map((key) => `\`${key}\``).join(" or ")}`;
  throw new ChalkworkError("invalid-argument", message);
}
