import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from '@jest/globals';
import { parse } from 'yaml';
import { REFUSAL_STATUS } from '../../src/domain/refusal.js';
import { ConfigFile } from '../../src/platform/config/schema.js';
import { PACKAGE_ROOT } from '../../src/platform/package-root.js';
import { faultsOf } from '../support/capsules.js';

const pages = ['README.md', ...readdirSync(join(PACKAGE_ROOT, 'docs')).map((name) => `docs/${name}`)];
const textOf = (page) => readFileSync(join(PACKAGE_ROOT, page), 'utf8');
const examples = (page) => [...textOf(page).matchAll(/```yaml\n([^]*?)```/g)].map(([, yaml]) => yaml);

it('every link between pages leads somewhere', () => {
  const links = pages.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, to]) => join(dirname(page), to)),
  );
  expect(links.length).toBeGreaterThan(10);
  expect(links.filter((link) => !existsSync(join(PACKAGE_ROOT, link)))).toEqual([]);
});

it('the example capsules load', () => {
  expect([examples('README.md')[1], examples('docs/capsules.md')[0]].map((text) => faultsOf(text))).toEqual([[], []]);
});

it('the example configurations load', () => {
  const texts = [examples('README.md')[0], examples('docs/configuration.md')[0]];
  expect(texts.map((text) => ConfigFile.safeParse(parse(text)).error)).toEqual([undefined, undefined]);
});

it('the API page lists every error code', () => {
  expect(Object.keys(REFUSAL_STATUS).filter((code) => !textOf('docs/api.md').includes(`\`${code}\``))).toEqual([]);
});
