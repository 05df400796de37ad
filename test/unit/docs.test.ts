import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { parse } from 'yaml';
import { z } from 'zod';
import { EVENT_TYPES } from '../../src/domain/event-types.js';
import { matchesGlob } from '../../src/domain/glob.js';
import { LIMITS } from '../../src/domain/limits.js';
import { REFUSAL_STATUS } from '../../src/domain/refusal.js';
import { ConfigFile } from '../../src/platform/config/schema.js';
import { PACKAGE_ROOT } from '../../src/platform/package-root.js';
import { faultsOf } from '../support/capsules.js';

const filesIn = (folder, pattern) =>
  readdirSync(join(PACKAGE_ROOT, folder), { recursive: true })
    .map((name) => `${folder}/${name}`)
    .filter((path) => pattern.test(path));
const textOf = (path) => readFileSync(join(PACKAGE_ROOT, path), 'utf8');
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, first]) => first);

const pages = ['README.md', ...filesIn('docs', /\.md$/), ...filesIn('examples', /^examples\/([\w-]+\/)?README\.md$/)];
const examples = (page) => found(textOf(page), /```yaml\n([^]*?)```/g);
const proseOf = (page) => textOf(page).replace(/^(`{3,})[^]*?^\1$/gm, '');
const codeOn = (page) => found(proseOf(page), /`([^`]+)`/g);
const rowsOn = (page) =>
  found(textOf(page), /^\|(.*)\|$/gm).map((row) => row.split('|').map((cell) => cell.trim().replaceAll('`', '')));

/** Fails on an empty list too, which would mean that the names are no longer found in the source. */
function expectAll(names, isDocumented) {
  expect(names.length).toBeGreaterThan(3);
  expect([...new Set(names)].filter((name) => !isDocumented(name))).toEqual([]);
}

describe('links', () => {
  const linksOn = (page) =>
    found(proseOf(page), /\]\((?!https?:)([^)]+)\)/g).map((link) => {
      const [path, anchor] = link.split('#');
      return { page, link, path: path ? join(dirname(page), path) : page, anchor };
    });
  const anchorsOn = (page) =>
    found(proseOf(page), /^#+ (.*)/gm).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

  it('lead to a file, and to a heading in it', () => {
    expectAll(
      pages.flatMap(linksOn),
      ({ path, anchor }) => existsSync(join(PACKAGE_ROOT, path)) && (!anchor || anchorsOn(path).includes(anchor)),
    );
  });

  it('lead from the README to every page', () => {
    const linked = ['README.md', 'examples/README.md'].flatMap(linksOn).map(({ path }) => path);
    expectAll(pages.slice(1), (page) => linked.includes(page));
  });
});

it('the example capsules load', () => {
  expect([examples('README.md')[1], examples('docs/capsules.md')[0]].map((text) => faultsOf(text))).toEqual([[], []]);
});

it('the example configurations load', () => {
  const texts = [examples('README.md')[0], examples('docs/configuration.md')[0]];
  expect(texts.map((text) => ConfigFile.safeParse(parse(text)).error)).toEqual([undefined, undefined]);
});

describe('the API page lists', () => {
  const code = codeOn('docs/api.md');

  it('every error code', () => expectAll(Object.keys(REFUSAL_STATUS), (name) => code.includes(name)));

  it('every type of event', () => {
    // A row is `family.first`, `.second` and so on.
    const listed = rowsOn('docs/api.md').flatMap(([types]) =>
      found(types, /(\.\w+)/g).map((name) => types.split('.')[0] + name),
    );
    expectAll(EVENT_TYPES, (type) => listed.includes(type));
  });

  it('every route', () => {
    const listed = code.map((text) => text.replace(/^[A-Z]+ /, '').replace('…', '/v1/projects/{plan_id}'));
    expectAll(found(textOf('src/client/generated/api.ts'), /^ +"(\/[^"]*)": \{/gm), (path) =>
      listed.includes(path.replace(/^\/v1\/schedules\/\{schedule_id\}(?=\/)/, '')),
    );
  });
});

describe('the configuration', () => {
  const schema = z.toJSONSchema(ConfigFile, { io: 'input', unrepresentable: 'any' });
  const keysIn = (node) =>
    typeof node === 'object' && node !== null
      ? [...Object.keys(node.properties ?? {}), ...Object.values(node).flatMap(keysIn)]
      : [];

  it('has its top-level keys and those of a tenant on its page', () => {
    const { servers, inputs, ...accepted } = schema.properties;
    expect([servers, inputs]).not.toContain(undefined);
    const keys = [...Object.keys(accepted), ...Object.keys(accepted.tenants.additionalProperties.properties)];
    const listed = rowsOn('docs/configuration.md').flatMap(([names]) => names.split(', '));
    expectAll(keys, (key) => listed.includes(key));
  });

  it('has every deeper key on some page', () => {
    const words = pages.flatMap((page) => [...codeOn(page), ...examples(page)]).flatMap((text) => text.split(/\W+/));
    expectAll(keysIn(schema), (key) => words.includes(key));
  });

  it('has every variable that the service reads on its page', () => {
    const source = filesIn('src', /\.ts$/).map(textOf).join('\n');
    const listed = codeOn('docs/configuration.md');
    expectAll(found(source, /\b((?:LAUNCHGATE|TEMPORAL|DATABASE|OTEL|AGENT|PLANNER)_[A-Z_]+)/g), (name) =>
      listed.some((glob) => matchesGlob(glob, name)),
    );
  });
});

it('the page on the command line names every command', () => {
  const source = filesIn('src/cli', /(?<!main)\.ts$/).map(textOf);
  const listed = rowsOn('docs/cli.md').flatMap(([commands]) => commands.split(/[ ,]+/));
  expectAll(found(source.join('\n'), /Command\(\s*'([a-z-]+)'/g), (name) => listed.includes(name));
});

it('every npm script is documented, and every documented one exists', () => {
  const scripts = Object.keys(JSON.parse(textOf('package.json')).scripts);
  const named = found(pages.map(textOf).join('\n'), /npm (?:run |(?=start|test))([\w:-]+)/g);
  expectAll(scripts, (script) => named.includes(script) || script === 'prepare');
  expectAll(named, (script) => scripts.includes(script));
});

describe('the page of limits', () => {
  const rows = rowsOn('docs/limits.md');

  it("has the domain's limits", () => {
    const ROW_OF = {
      requestBytes: "a request's body",
      jsonDepth: 'the nesting of JSON or YAML',
      promptCharacters: 'a prompt or a chat message',
      capsuleBytes: 'a capsule, test or configuration file',
      steps: "a plan's steps",
      lookups: "a capsule's lookups",
      lookupResultBytes: "a lookup's result",
      skeletonEntries: "a skeleton's files and folders",
      skeletonBytes: "a skeleton's size",
      manifestBytes: 'a manifest',
      resultFiles: 'the files in a result',
      resultBytes: "a tool's result, with its files",
      pageSize: 'a page of a list',
      patternCharacters: 'a pattern',
      expressionCharacters: 'an expression',
    };
    const stated = Object.entries(ROW_OF).map(([name, label]) => {
      const [, digits, isMiB] = /^([\d,]+)( MiB)?/.exec(rows.find(([what]) => what === label)[1]);
      return [name, Number(digits.replaceAll(',', '')) * (isMiB ? 2 ** 20 : 1)];
    });
    expect(Object.fromEntries(stated)).toEqual(LIMITS);
  });

  it("has the configuration's defaults, and every limit of a run and a tenant", () => {
    const config = ConfigFile.parse({
      tenants: { T: {} },
      llm: { base_url: 'http://localhost:8000/v1', model: 'any' },
      kafka: { brokers: ['localhost'] },
    });
    const stated = Object.fromEntries(
      rows.filter(([setting, usual]) => /^(runs|tenants|llm|kafka)\./.test(setting) && usual !== 'none'),
    );
    const defaultOf = (setting) => String(setting.split('.').reduce((value, key) => value?.[key], config));
    const settings = [
      ...Object.keys(stated),
      ...Object.keys(config.runs).map((key) => `runs.${key}`),
      ...Object.keys(config.tenants.T.limits).map((key) => `tenants.T.limits.${key}`),
    ];
    expect(stated).toEqual(Object.fromEntries(settings.map((setting) => [setting, defaultOf(setting)])));
  });
});
