// These read /proc, and so need Linux.
import { readFileSync } from 'node:fs';
import { identify, processTree } from '../../dist/src/platform/host/processes.js';

const MS_A_TICK = 10;

/** Of the process and the children that it has waited for. It depends less than the clock on what else runs. */
export function processorMs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) * MS_A_TICK;
}

async function treeMs(pid) {
  const tree = await processTree(await identify(pid), '');
  try {
    return tree.reduce((sum, member) => sum + processorMs(member.pid), 0);
  } catch (error) {
    // One has just ended, and its time has passed to its parent.
    if (error.code === 'ENOENT' || error.code === 'ESRCH') return treeMs(pid);
    throw error;
  }
}

/** So far, by part. Postgres has a process for each connection. */
export async function processorMsOf({ api, workers, postgres, temporal }) {
  return {
    API: processorMs(api.pid),
    worker: processorMs(workers[0].pid),
    Postgres: await treeMs(postgres.server.pid),
    Temporal: await treeMs(temporal.server.pid),
  };
}

/** The most that was ever resident, as the kernel has counted it. */
export function peakMegabytes(pid) {
  const [, kibibytes] = /^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'));
  return (Number(kibibytes) * 1024) / 1e6;
}
