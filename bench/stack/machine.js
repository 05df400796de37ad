import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';

/** One line to print beside figures. */
export function describeMachine() {
  const memory = Math.round(totalmem() / 2 ** 30);
  const hardware = `${availableParallelism()} cores (${cpus()[0]?.model}), ${memory} GiB`;
  return `${hardware}, ${type()}, Node ${process.version}, load average ${loadavg()[1].toFixed(1)}`;
}
