import { Command, Option } from 'commander';
import { EXPORT_FORMATS, exportToFile, writeJsonLines, type ExportFormat } from '../audit/export.js';
import type { PlanEvent } from '../domain/chain.js';
import { LIMITS } from '../domain/limits.js';
import { dataDirOption } from './serving.js';

type Filters = Partial<Record<'plan' | 'trace' | 'type' | 'kind' | 'actor' | 'from' | 'to', string>>;
type ExportFlags = Filters & { out?: string; format?: ExportFormat; dataDir: string };

export function auditCommand(): Command {
  const exportCommand = new Command('export')
    .description('write the events that LAUNCHGATE_KEY may audit at LAUNCHGATE_URL, or else those of the local dev')
    .option('--out <file>', 'where to write (default: standard output)')
    .addOption(
      new Option('--format <format>', '(default: sqlite for a .db or .sqlite file, else jsonl)').choices(
        EXPORT_FORMATS,
      ),
    )
    .option('--plan <id>', 'only this plan')
    .option('--trace <id>', 'only this trace')
    .option('--type <type>', 'only this type of event, such as decision.recorded')
    .option('--kind <kind>', 'only this kind of decision: planning, routing, policy or budget')
    .option('--actor <subject>', 'only what this subject did')
    .option('--from <time>', 'only events at or after this date or time')
    .option('--to <time>', 'only events before this date or time')
    .addOption(dataDirOption())
    .action(exportEvents);
  return new Command('audit').description("read the plans' record").addCommand(exportCommand);
}

async function exportEvents({ out, format, dataDir, plan, trace, ...filters }: ExportFlags): Promise<void> {
  if (format === 'sqlite' && !out) throw new Error('A SQLite export needs a file. Name one with --out.');
  const [{ answerOf, Launchgate }, { locateService }] = await Promise.all([
    import('../client/index.js'),
    import('./service.js'),
  ]);
  const { http } = new Launchgate(locateService(process.env, dataDir));
  const query = { ...filters, plan_id: plan, trace_id: trace, limit: LIMITS.pageSize };
  let count = 0;
  async function* pages(): AsyncGenerator<PlanEvent[]> {
    let cursor: string | undefined;
    do {
      const page = await answerOf(http.GET('/v1/audit', { params: { query: { ...query, cursor } } }));
      // The first page fixes the end, so that an export of a busy service ends.
      query.to = page.complete_until;
      cursor = page.next_cursor ?? undefined;
      count += page.items.length;
      yield page.items as PlanEvent[];
    } while (cursor);
  }
  if (out) await exportToFile(pages(), out, format ?? (/\.(db|sqlite3?)$/i.test(out) ? 'sqlite' : 'jsonl'));
  else await writeJsonLines(pages(), process.stdout);
  console.error(`Events exported: ${count}. To go on from here, use --from ${query.to}`);
}
