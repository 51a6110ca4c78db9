// A board is open in one window at a time. Locks end with their window, even in a crash.

type Release = () => void;

const RETRY_INTERVAL_MS = 100;

function tryLock(id: number): Promise<Release | undefined> {
  return new Promise((resolve) => {
    const hold = (lock: Lock | null) =>
      lock ? new Promise<void>((release) => resolve(() => release())) : resolve(undefined);
    navigator.locks.request(`chalkwork-page-${id}`, { ifAvailable: true }, hold).catch(() => resolve(undefined));
  });
}

/** Waits at least `timeoutMs` for the lock of board `id`. Returns its release function, or undefined if it is held. */
export async function acquireLock(id: number, timeoutMs = 0): Promise<Release | undefined> {
  // Plain HTTP has no locks. There a save finds out that another window has saved, and makes a copy.
  if (!("locks" in navigator)) return () => undefined;
  // Attempts are counted, since on a busy machine an abort timeout can expire before a free lock is granted.
  for (let remainingMs = timeoutMs; ; remainingMs -= RETRY_INTERVAL_MS) {
    const release = await tryLock(id);
    if (release || remainingMs <= 0) return release;
    await new Promise((resolve) => setTimeout(resolve, RETRY_INTERVAL_MS));
  }
}
