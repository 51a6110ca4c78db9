// Why there is no picture from the camera, and what to do about it.

export const FAILURES = {
  insecure:
    "Browsers allow a camera only on HTTPS, on localhost or in a local file, and this page came over plain HTTP. Use its https:// address, or the single-file Chalkwork.",
  refused:
    "Chalkwork is not allowed to use the camera. Allow it in the site’s settings beside the address bar, and in your system’s privacy settings. Pictures never leave this device.",
  missing: "No camera was found. Plug one in, and it will start by itself.",
  unplugged: "The camera was unplugged or switched off. Plug it in again, or choose another.",
  busy: "The camera would not start. Close any other program that is using it, such as a video call.",
};

export type Failure = keyof typeof FAILURES;

/** Sorts the errors of `getUserMedia` by what the user can do. */
export function failureOf(error: unknown): Failure {
  const name = error instanceof Object && "name" in error ? error.name : "";
  if (name === "NotAllowedError" || name === "SecurityError" || name === "NotSupportedError") return "refused";
  return name === "NotFoundError" || name === "OverconstrainedError" ? "missing" : "busy";
}
