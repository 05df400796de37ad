import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { parse } from 'yaml';
import { RULES_THAT_NEED_A_BROWSER } from '../../tools/qa/check-accessibility.js';
import { QaSettings } from '../../tools/qa/visitor.js';
import { versionObstacle } from '../../tools/wordpress/kubernetes/inspect-cluster.js';
import { WordPressSettings } from '../../tools/wordpress/settings.js';

const page = readFileSync(new URL('../../docs/website.md', import.meta.url), 'utf8');
const { wordpress, qa } = parse(/```yaml\n([^]*?)```/.exec(page)[1]).mcpServers;
const faultsOf = (changes) =>
  WordPressSettings.safeParse({ ...wordpress.settings, ...changes }).error?.issues.map(({ message }) => message);

it('the documented settings load', () => {
  expect([faultsOf({}), QaSettings.safeParse(qa.settings).error]).toEqual([undefined, undefined]);
});

it('the docs name each accessibility rule that does not run', () => {
  expect(RULES_THAT_NEED_A_BROWSER.filter((rule) => !page.includes(`\`${rule}\``))).toEqual([]);
});

it.each([
  [{ managed: { blog: { url: 'http://blog.example.com', user: 'a' } } }, 'must start with https://'],
  [{ managed: { blog: { url: 'http://localhost.example.com', user: 'a' } } }, 'must start with https://'],
  [
    { kubernetes: { ...wordpress.settings.kubernetes, site_url: 'http://{name}.example.com' } },
    'must start with https://',
  ],
  [{ application_passwords: {} }, 'give one for the site "blog"'],
  [{ local_docker: { socket: 'tcp://docker:2375' } }, "the whole path of the engine's socket"],
])('the settings %j are refused', (changes, message) => {
  expect(faultsOf(changes)).toEqual([expect.stringContaining(message)]);
});

it.each([
  ['v1.26.15', true],
  ['v1.9.0', true],
  ['v1.27.0', false],
  ['v1.31.4-eks-2d5f260', false],
])('Kubernetes %s is too old: %s', (version, isTooOld) => {
  expect(versionObstacle(version) !== undefined).toBe(isTooOld);
});
