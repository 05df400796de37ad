import { once } from 'node:events';
import { resolve } from 'node:path';
import { Command } from 'commander';
import type { Finding } from '../app/doctor/finding.js';
import type { Tool } from '../domain/tool.js';
import { clipped, visible } from '../domain/wording.js';
import type { Surveyed } from '../registry/survey.js';
import { inspectionOf, withInspectingOptions, type InspectingFlags } from './inspecting.js';
import { portOption, untilStopSignal, withServingOptions, type ServingFlags } from './serving.js';

type ServeFlags = ServingFlags & { tenant?: string; port?: number; host: string };

export function toolsCommand(): Command {
  const list = withInspectingOptions(new Command('list'))
    .description("list each server's tools, or why it cannot be used; exit 1 if one cannot")
    .argument('[server...]', 'default: all')
    .action(printTools);
  const port = portOption().default(undefined);
  port.description = 'serve Streamable HTTP at /mcp, to callers who send LAUNCHGATE_TOOLS_TOKEN';
  const serve = withServingOptions(new Command('serve'))
    .description('run one built-in server by itself, over stdio or HTTP; its calls need no approval')
    .argument('<name>')
    .addOption(port)
    .option('--host <address>', 'with --port, the address to listen on', '127.0.0.1')
    .option('--tenant <name>', "make every call this tenant's")
    .action(serveOne);
  return new Command('tools').description('work with MCP servers').addCommand(list).addCommand(serve);
}

async function printTools(names: string[], flags: InspectingFlags): Promise<void> {
  const { listTools } = await import('../app/list-tools.js');
  const { serverFinding } = await import('../app/doctor/examine-servers.js');
  const surveyed = await listTools(inspectionOf(flags), names);
  const [servers, tools] = [surveyed.map(({ server }) => server), surveyed.flatMap(({ tools }) => tools)];
  const sections = surveyed.map((each) => sectionOf(each, serverFinding(each.server, true)));
  console.log(flags.json ? JSON.stringify({ servers, tools }, null, 2) : sections.join('\n\n'));
  if (servers.some(({ status }) => status !== 'available')) process.exitCode = 1;
}

function sectionOf({ server, tools }: Surveyed, { status, message, cure }: Finding): string {
  const width = Math.max(0, ...tools.map(({ name }) => name.length));
  const rowOf = ({ name, effect, effect_declared, description }: Tool): string => {
    const summary = clipped(description.trim().split(/\n|(?<=\.) /)[0] ?? '', 80);
    return `  ${name.padEnd(width)}  ${(effect_declared ? effect : 'not declared').padEnd(12)}  ${summary}`.trimEnd();
  };
  const head = status === 'failed' ? `${server.name}: ${server.status}\n  ${message}` : message;
  return [...head.split('\n'), ...(cure ? [`  ${cure}`] : []), ...tools.map(rowOf)].map(visible).join('\n');
}

async function serveOne(name: string, { config, dataDir, tenant, host, port }: ServeFlags): Promise<void> {
  const stop = untilStopSignal();
  const { serveTools } = await import('../app/serve-tools.js');
  const http = port === undefined ? undefined : { host, port };
  const hungUp = http ? [] : [once(process.stdin, 'end')];
  const serving = { name, configFile: config, dataDir: resolve(dataDir), env: process.env, tenant, http };
  const service = await serveTools(serving);
  await Promise.race([stop, ...hungUp]);
  await service.stop();
  process.exit();
}
