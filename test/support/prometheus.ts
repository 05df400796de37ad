import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { findProgram } from '../../src/platform/host/find-program.js';
import type { Requirement } from '../../src/platform/host/requirement.js';
import { need, setUp } from '../../src/platform/host/set-up.js';

export const promtoolRequirement: Requirement<string> = {
  id: 'prometheus',
  title: 'promtool',
  find: ({ debian, conda }) =>
    findProgram('promtool', { folders: [debian && join(debian, 'usr', 'bin'), conda && join(conda, 'bin')] }),
  sources: [
    { via: 'debian-unpack', packages: ['prometheus'] },
    { via: 'conda', packages: ['prometheus'] },
    { via: 'brew', packages: ['prometheus'] },
  ],
  otherwise: 'Or put promtool on PATH.',
};

/** What real promtool prints. It throws that if promtool finds a fault. */
export async function promtool(args: string[], input?: string) {
  await setUp([promtoolRequirement], { yes: true });
  const { status, stdout, stderr } = spawnSync(await need(promtoolRequirement), args, { input, encoding: 'utf8' });
  if (status !== 0) throw new Error(`promtool ${args.join(' ')}:\n${stdout}${stderr}`);
  return stdout + stderr;
}

export const labelsIn = (text = '') =>
  [...text.matchAll(/(\w+)(=~|!~|!=|=)"([^"]*)"/g)].map(([, label, operator, value]) => ({ label, operator, value }));

/** One scrape. `value` adds up the series that have these labels, and is undefined if there is none. */
export async function scrape(url: string) {
  const response = await fetch(`${url}/metrics`);
  const text = await response.text();
  const series = [...text.matchAll(/^(\w+)(?:\{(.*)\})? (\S+)$/gm)].map(([, name, labels, value]) => ({
    name,
    labels: Object.fromEntries(labelsIn(labels).map(({ label, value }) => [label, value])),
    value: Number(value),
  }));
  const value = (name, labels = {}) => {
    const found = series.filter(
      (each) => each.name === name && Object.entries(labels).every(([label, value]) => each.labels[label] === value),
    );
    return found.length > 0 ? found.reduce((sum, each) => sum + each.value, 0) : undefined;
  };
  return { status: response.status, type: response.headers.get('content-type'), text, series, value };
}
