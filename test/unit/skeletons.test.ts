import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { loadCapsules, readFolder } from '../../src/catalog/load-capsules.js';
import { compile } from '../../src/domain/manifest/compile.js';
import { Pins } from '../../src/domain/manifest/pin.js';
import { formatFault } from '../../src/domain/yaml-file.js';

const scratch = mkdtempSync(join(tmpdir(), 'skeletons-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const capsuleWith = (step = '', folder = './skeleton') => `
vars: { region: eu, TIER: gold }
intake_schema: [{ id: name }, { id: token, type: secret }]
steps:
  - { id: push, tool: git.push, ${step} with: { files: "\${{ files('${folder}') }}" } }
`;

/** A value that is `{ link }` becomes a symbolic link. */
function load(skeleton, others = {}) {
  const home = mkdtempSync(join(scratch, 'capsule-'));
  const inSkeleton = Object.entries(skeleton).map(([path, content]) => [`skeleton/${path}`, content]);
  for (const [path, content] of Object.entries({
    'a.yaml': capsuleWith(),
    ...Object.fromEntries(inSkeleton),
    ...others,
  })) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    if (content.link && typeof content !== 'string') symlinkSync(content.link, join(home, path));
    else writeFileSync(join(home, path), content);
  }
  const [{ capsule, faults }] = loadCapsules([readFolder(home)]);
  return { capsule, faults: faults.map((fault) => formatFault(fault).replaceAll(`${home}/`, '')) };
}

function render(skeleton, { name = 'shop', others = {} } = {}) {
  const { capsule, faults } = load(skeleton, others);
  expect(faults).toEqual([]);
  const pins = new Pins(new Map());
  const { steps } = compile({ capsule, scope: { answers: { name }, vars: capsule.vars }, isPresent: () => true, pins });
  const errors = pins.problems.list().filter(({ code }) => code === 'expression_error');
  return errors.length > 0 ? errors[0].message : steps.flatMap(({ args }) => args.files);
}

describe('files()', () => {
  it('renders paths and contents, in dot-folders too, and takes an answer as text', () => {
    const skeleton = {
      '${{ slug(answers.name) }}/README.md': '# ${{ answers.name }} in ${{ vars.region }}, ${{ vars.TIER }}\r\n',
      '.github/empty': '',
      '.git/HEAD': 'left out',
      'utf16.txt': Buffer.from('\ufeffé', 'utf16le'),
      'z.txt': { link: 'utf16.txt' },
    };
    expect(render(skeleton, { name: '${{ vars.region }}' })).toEqual([
      { path: 'vars-region/README.md', content: '# ${{ vars.region }} in eu, gold\r\n' },
      { path: '.github/empty', content: '' },
      { path: 'utf16.txt', content: 'é' },
      { path: 'z.txt', content: 'é' },
    ]);
  });

  it.each([
    '${{ github.sha }} ${{secrets.NPM_TOKEN}} ${{ vars.AWS_REGION }} ${{ env.CI }}',
    '${{ steps.build-image.outputs.digest }} ${{ needs.set-up.outputs.matrix }} ${{ matrix.node-version }}',
    "${{ runner.os }}-${{ hashFiles('**/package-lock.json') }}",
    "${{ always() && !cancelled() && github.ref == 'refs/heads/main' }}",
    "${{ contains(github.event.issue.labels.*.name, 'it''s }} answers') }} ${{ format('{{{0}}}\\', inputs.x) }}",
    "${{ fromJSON(needs.a.outputs.b).include[0].os }} ${{ secrets['A'] }} ${{ toJSON(steps) }} ${{ true }}",
    "${{\n  github.event_name == 'push' ||\n  github.run_attempt > 1\n}}",
  ])("leaves Actions' own %j as it is", (content) => {
    expect(render({ 'ci.yml': content })).toEqual([{ path: 'ci.yml', content }]);
  });

  it.each([
    ["${{ github.ref == 'refs/heads/${{ answers.name }}' }}", "${{ github.ref == 'refs/heads/shop' }}"],
    ['$${{ parameters.x }} $${{ secrets.${{ answers.name }} }}', '${{ parameters.x }} ${{ secrets.shop }}'],
    ["${{ answers.name + '${{ github.sha }}' }}", 'shop${{ github.sha }}'],
  ])('renders %j', (content, rendered) => {
    expect(render({ a: content })[0].content).toBe(rendered);
  });

  it('renders for each item, and in a provisioning capsule', () => {
    const others = {
      'a.yaml': 'modules: [{ id: m, provisioning_capsule: b }]',
      'b.yaml': capsuleWith('for_each: [x, y],'),
    };
    expect(render({ '${{ item }}.md': '' }, { others }).map(({ path }) => path)).toEqual(['x.md', 'y.md']);
  });

  it.each(['../up', '/etc/x', '', '.git/config', 'a\\b', 'other'])('refuses the answer %j as a path', (name) => {
    expect(render({ '${{ answers.name }}': '', other: '' }, { name })).toMatch(/skeleton\/.*its path would be/);
  });
});

describe('loading a skeleton', () => {
  it.each([
    [
      { 'a/ci.yml': 'on: push\n${{ env.A }} ${{ answers.nmae }}' },
      /^skeleton\/a\/ci.yml:2:14: unknown question "nmae"; did you mean "name"/,
    ],
    [{ a: '\n\n  ${{ anwsers.name }}' }, /^skeleton\/a:3:3: "anwsers" cannot be read here; did you mean "answers"/],
    [{ a: '${{ vars.regoin }}' }, /^skeleton\/a:1:1: unknown variable "regoin"/],
    [{ a: '${{ steps.push.id }}' }, /"steps" cannot be read here/],
    [{ a: '${{ item }}' }, /"item" exists only in a step with "for_each"/],
    [{ a: '${{ answers.token }}' }, /holds a secret/],
    [{ a: 'x ${{ answers.name' }, /^skeleton\/a:1:3: .*never closed/],
    [{ '${{ answers.x }}': '' }, /unknown question "x"/],
    [{ 'logo.png': Buffer.from([0x89, 0x50, 0, 0]) }, /^a.yaml:5:.*skeleton\/logo.png is not UTF-8 text/],
    [{ out: { link: '../a.yaml' } }, /skeleton\/out is a link that leaves the folder/],
    [{ 'a/up': { link: '..' } }, /is a link to a folder that holds it/],
    [{ gone: { link: 'nothing' } }, /is a link to nothing/],
    [{ a: 'x'.repeat(600_000), b: 'x'.repeat(600_000) }, /larger than 1 MiB together/],
    [{}, /there is no folder skeleton/],
  ])('refuses case %#', (skeleton, message) => {
    expect(load(skeleton).faults).toEqual([expect.stringMatching(message)]);
  });

  it.each(['..', '.', '/etc', './linked'])('refuses the folder %j', (folder) => {
    const { faults } = load({}, { 'a.yaml': capsuleWith('', folder), linked: { link: scratch } });
    expect(faults).toEqual([expect.stringContaining("a folder below the capsule's own")]);
  });
});
