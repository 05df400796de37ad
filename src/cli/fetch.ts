import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { answerOf, itemsOf } from '../client/index.js';
import { isSecret } from '../domain/expressions/markers.js';
import type { Json } from '../domain/json.js';
import { suggestion } from '../domain/wording.js';
import { planArgument, remoteCommand, remotely } from './remote/remote-command.js';
import { block, oneLine } from './remote/text.js';

export function downloadCommand(): Command {
  return remoteCommand('download', "save a file that a plan's tool returned")
    .addArgument(planArgument())
    .argument('<artifact>', 'its number, or its name for the latest of that name')
    .option('-o, --out <file>', 'where to save it; default: its own name, which must not exist yet')
    .action(
      remotely(
        async ({ launchgate: { http }, say, result }, plan_id: string, wanted: string, { out }: { out?: string }) => {
          const all = [];
          const read = (cursor?: string) =>
            http.GET('/v1/projects/{plan_id}/artifacts', { params: { path: { plan_id }, query: { cursor } } });
          for await (const each of itemsOf(read)) all.push(each);
          const artifact = all.findLast(({ number, name }) => [String(number), name].includes(wanted));
          if (!artifact)
            throw new Error(
              `The plan has no artifact "${wanted}"${suggestion(
                wanted,
                all.map(({ name }) => name),
              )}`,
            );
          const params = { path: { plan_id, number: String(artifact.number) } };
          const bytes = await answerOf(
            http.GET('/v1/projects/{plan_id}/artifacts/{number}', { params, parseAs: 'arrayBuffer' }),
          );
          const file = out ?? basename(artifact.name);
          // A tool chose the name, so it overwrites nothing.
          await writeFile(file, Buffer.from(bytes ?? new ArrayBuffer(0)), { flag: out ? 'w' : 'wx' }).catch(
            (cause: NodeJS.ErrnoException) => {
              throw cause.code === 'EEXIST'
                ? new Error(`${file} exists. Say where to save it with --out.`, { cause })
                : cause;
            },
          );
          say(`Saved ${oneLine(file)}.`);
          result({ ...artifact, file });
        },
      ),
    );
}

export function revealCommand(): Command {
  return remoteCommand('reveal', 'print a secret among the outputs of your plan; this goes on its record')
    .addArgument(planArgument())
    .argument('<output>', "the output's name")
    .action(
      remotely(async ({ launchgate, say, result }, plan_id: string, name: string) => {
        const { outputs } = await launchgate.plan(plan_id);
        const value = (outputs[name] ?? null) as Json;
        if (!isSecret(value)) {
          const secrets = Object.keys(outputs).filter((other) => isSecret(outputs[other] as Json));
          throw new Error(`The plan has no secret output "${name}"${suggestion(name, secrets)}`);
        }
        const params = { path: { plan_id, reference: value.$secret } };
        const revealed = await answerOf(
          launchgate.http.POST('/v1/projects/{plan_id}/secrets/{reference}/reveal', { params }),
        );
        // A program needs the very characters, and a terminal must not act on them.
        say(typeof revealed.value === 'string' && !process.stdout.isTTY ? revealed.value : block(revealed.value, ''));
        result(revealed);
      }),
    );
}
