/** Runs `job` one at a time. However often it is asked for during a run, it runs once more afterwards. */
export function latest(job: () => Promise<void>): () => void {
  let isRunning = false;
  let isRequested = false;
  const request = () => {
    isRequested = isRunning;
    if (isRunning) return;
    isRunning = true;
    void job().finally(() => {
      isRunning = false;
      if (isRequested) request();
    });
  };
  return request;
}
