import { readdir, readFile, readlink, rename, rm, symlink } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { unlessMissing } from '../../src/platform/host/files.js';
import { runProgram } from '../../src/platform/host/run-program.js';
import type { TextFile } from '../git/commit-files.js';
import { digestOf, readFiles, writeFiles } from '../website/text-files.js';

const TIMEOUT_MS = 120_000;
const BUILD = 'build-';
const Pages = z.array(z.object({ title: z.string(), url: z.string() }));

function eleventyFolder(): string {
  return dirname(dirname(createRequire(import.meta.url).resolve('@11ty/eleventy')));
}

/** With a site.json beside them, these are a project that `npm run build` builds. */
export async function projectFiles(): Promise<TextFile[]> {
  const installed: unknown = JSON.parse(await readFile(join(eleventyFolder(), 'package.json'), 'utf8'));
  const manifest = {
    private: true,
    scripts: { build: 'eleventy', start: 'eleventy --serve' },
    devDependencies: { '@11ty/eleventy': z.object({ version: z.string() }).parse(installed).version },
  };
  return [
    ...(await readFiles(new URL('project', import.meta.url))),
    { path: 'package.json', content: `${JSON.stringify(manifest, null, 2)}\n` },
    { path: '.gitignore', content: '/_site/\n/node_modules/\n' },
  ];
}

/**
 * Makes `public` show this site, unless it does, and returns its pages. Eleventy runs in a process of its own, so the
 * service never loads it. `public` is a link that is exchanged in one step: a visitor never sees half a build.
 */
export async function build(folder: string, site: object): Promise<z.infer<typeof Pages>> {
  const files = [...(await projectFiles()), { path: 'site.json', content: JSON.stringify(site) }];
  const [output, link] = [BUILD + digestOf(files), join(folder, 'public')];
  if ((await unlessMissing(readlink(link))) !== output) {
    await writeFiles(folder, files);
    const args = [join(eleventyFolder(), 'cmd.cjs'), '--quiet', `--output=${output}`];
    await runProgram(process.execPath, args, { cwd: folder, timeoutMs: TIMEOUT_MS });
    await rm(`${link}.next`, { force: true });
    await symlink(output, `${link}.next`);
    await rename(`${link}.next`, link);
    for (const name of await readdir(folder)) {
      if (name.startsWith(BUILD) && name !== output) await rm(join(folder, name), { recursive: true });
    }
  }
  return Pages.parse(JSON.parse(await readFile(join(link, 'pages.json'), 'utf8')));
}
