import { Command } from 'commander';
import type { Finding } from '../app/doctor/finding.js';
import { counted, visible } from '../domain/wording.js';
import { inspectionOf, withInspectingOptions, type InspectingFlags } from './inspecting.js';

export function doctorCommand(): Command {
  return withInspectingOptions(new Command('doctor'))
    .description('say what is wrong with the configuration, servers, capsules and services, and how to mend it')
    .option('--strict', 'exit 1 on a warning too')
    .action(async (flags: InspectingFlags & { strict?: boolean }) => {
      const { examine } = await import('../app/doctor/doctor.js');
      const findings = await examine(inspectionOf(flags));
      const count = (wanted: Finding['status']): number => findings.filter(({ status }) => status === wanted).length;
      const ok = count('failed') === 0 && !(flags.strict && count('warning') > 0);
      const total = `${counted(count('failed'), 'failure')}, ${counted(count('warning'), 'warning')}.`;
      console.log(
        flags.json ? JSON.stringify({ ok, findings }, null, 2) : [...findings.map(linesOf), '', total].join('\n'),
      );
      process.exitCode = ok ? 0 : 1;
    });
}

function linesOf({ status, check, message, cure }: Finding): string {
  const head = `${(status === 'failed' ? 'FAILED' : status).padEnd(8)}${check.padEnd(15)}`;
  const lines = [...message.split('\n'), ...(cure ? [cure] : [])].map(visible);
  return head + lines.join(`\n${' '.repeat(head.length)}`);
}
