/** The processor time of a job in milliseconds. Unlike the clock, it ignores other programs. */
export async function cost(job) {
  const before = process.cpuUsage();
  await job();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The median cost of the jobs, and the cost that 95% stay within. */
export async function time(jobs) {
  const costs = [];
  for (const job of jobs) costs.push(await cost(job));
  const at = (share) => costs.sort((a, b) => a - b)[Math.floor(share * costs.length)].toFixed(1);
  return `median ${at(0.5)} ms, 95% within ${at(0.95)} ms`;
}
