import { describe, expect, it } from '@jest/globals';
import { BUILT_IN_CAPSULES, loadCapsules, readFolder } from '../../src/catalog/load-capsules.js';
import { loadInline } from '../../src/domain/capsule/load.js';
import { YamlFile } from '../../src/domain/yaml-file.js';
import { capsuleOf, faultsOf } from '../support/capsules.js';

const QUESTIONS = 'intake_schema: [{ id: x }, { id: y }, { id: token, type: secret }]\n';
/** A capsule whose step `b` has this on line 7. */
const stepWith = (line) => `${QUESTIONS}steps:\n  - id: a\n    tool: s.t\n  - id: b\n    tool: s.t\n    ${line}\n`;

describe('a capsule', () => {
  it('takes its id from its file, and puts top-level steps into the module main', () => {
    expect(capsuleOf('steps: [{ id: a, tool: s.t }]')).toMatchObject({
      id: 'site',
      title: 'site',
      modules: [{ id: 'main', steps: [{ id: 'a', timeout: '5m', on_failure: 'pause' }] }],
    });
  });

  it('keeps unquoted options and defaults as the text that was typed', () => {
    const { intake_schema } = capsuleOf(`
      intake_schema:
        - { id: language, type: select, options: [sv, no, da], default: no }
        - { id: version, type: select, options: &versions [1.10, true, 2026-12-25] }
        - { id: again, type: multi_select, options: *versions, default: [1.10] }
        - { id: code, default: 007 }
        - { id: seats, type: number, default: 1.10 }
      steps: []`);
    const versions = ['1.10', 'true', '2026-12-25'];
    expect(intake_schema.map((question) => [question.options, question.default])).toEqual([
      [['sv', 'no', 'da'], 'no'],
      [versions, undefined],
      [versions, ['1.10']],
      [undefined, '007'],
      [undefined, 1.1],
    ]);
  });

  it('merges module_dependencies with depends_on', () => {
    const { modules } = capsuleOf(
      'module_dependencies: { c: [b] }\nmodules: [{ id: a }, { id: b }, { id: c, depends_on: [a] }]',
    );
    expect(modules[2].depends_on).toEqual(['a', 'b']);
  });

  it("takes a provisioning capsule's steps and outputs, and asks what is left of its questions", () => {
    const { modules } = capsuleOf('modules: [{ id: db, questions: [{ id: name }], provisioning_capsule: base }]', {
      'base.yaml':
        'intake_schema: [{ id: name }, { id: size }]\nsteps: [{ id: make, tool: s.t }]\noutputs: { url: "${{ steps.make.url }}" }',
    });
    expect(modules[0]).toMatchObject({
      questions: [{ id: 'name' }, { id: 'size' }],
      steps: [{ id: 'make' }],
      outputs: { url: '${{ steps.make.url }}' },
    });
  });

  describe('with a provisioning capsule', () => {
    const base = { 'base.yaml': 'intake_schema: [{ id: dir, pattern: "^[a-z]+$", max: 8 }]\nsteps: []' };
    const filling = (question) => `modules: [{ id: a, questions: [${question}], provisioning_capsule: base }]`;

    it("holds a same-named question to the provider's rules", () => {
      expect(capsuleOf(filling('{ id: dir, max: 20 }'), base).modules[0].questions).toMatchObject([
        { pattern: '^[a-z]+$', max: 8 },
      ]);
      expect(faultsOf(filling('{ id: dir, type: list }'), base)).toEqual([
        expect.stringContaining('is a list here, and a text in "base"'),
      ]);
    });

    it('asks what two modules need as a question of the whole capsule', () => {
      const text =
        'modules: [{ id: a, optional: true, provisioning_capsule: base }, { id: b, provisioning_capsule: base }]';
      expect(capsuleOf(text, base)).toMatchObject({
        intake_schema: [{ id: 'dir' }],
        modules: [{ questions: [] }, { questions: [] }],
      });
    });

    it('does not open one whose access is limited', () => {
      const limited = { 'base.yaml': 'access: { request: [hr] }\nsteps: []' };
      expect(faultsOf(filling(''), limited)).toEqual([expect.stringContaining('limits its "access"')]);
    });
  });

  it('that ships with Launchgate loads', () => {
    const files = loadCapsules([readFolder(BUILT_IN_CAPSULES)]);
    expect(files.map(({ id }) => id)).toEqual(expect.arrayContaining(['website_build_v1', 'wordpress_provision_v1']));
    expect(files.flatMap(({ faults }) => faults)).toEqual([]);
  });

  it('overrides one of an earlier folder, even while it is broken', () => {
    const [sound, broken] = [new YamlFile('a/site.yaml', 'steps: []'), new YamlFile('b/site.yaml', 'steps: 3')];
    expect(loadCapsules([[sound], [broken]]).map(({ source, capsule }) => [source.name, capsule])).toEqual([
      ['b/site.yaml', undefined],
    ]);
  });
});

describe('a fault is refused at load, with its place and its cure', () => {
  it.each([
    ['when: !answers.x && answers.y', /^site\.yaml:7:\d+: .*put it in quotes/],
    ['when: ! answers.x', /^site\.yaml:7:\d+: .*put it in quotes/],
    ['with: { a: ${{ x }} }', /^site\.yaml:7:\d+: .*put it in quotes/],
    ['with: { id: 12345678901234567890 }', /:7:\d+: .*too large.*put it in quotes/],
    ['when: "${{ answers.x }}"', /:7:5: .*leave out \$\{\{/],
    ['wiht: {}', /:7:5: unknown key "wiht"; did you mean "with"\?/],
    ['on_failure: stop', /:7:5: on_failure: unknown value "stop"; use one of: pause, fail, continue, undo/],
    ['timeout: 30', /:7:5: timeout: write a duration with its unit/],
    ['until: { every: 1s }', /:7:5: .*when: /],
    ['needs: [c]', /:7:13: needs: unknown step "c"/],
    ['needs: [b]', /steps wait for each other: b -> b/],
    ['with: { a: "${{ answers.z }}" }', /:7:13: a: unknown question "z"/],
    ['with: { a: "${{ answers.x" }', /:7:13: a: \$\{\{ is never closed/],
    ['with: { a: "${{ item }}" }', /"item" exists only in a step with "for_each"/],
    ['with: { a: "${{ result.id }}" }', /"result" cannot be read here/],
    ['with: { a: "${{ vars.region }}" }', /unknown variable "region"/],
    ['with: { a: "${{ steps.b.id }}" }', /step "b" may not have finished yet/],
    ['with: { a: "${{ slugg(answers.x) }}" }', /unknown function "slugg"; did you mean "slug"\?/],
    ['with: { a: { $secret: other } }', /the key "\$secret" is reserved/],
    ['for_each: steps.a.items', /"steps" cannot be read here/],
    ['with: { a: "${{ answers.token + \'x\' }}" }', /answers\.token holds a secret; a secret can only be passed on/],
    ['when: answers.token == "x"', /holds a secret/],
    ['title: Use ${{ answers.token }}', /holds a secret/],
    ['with: { a: "${{ answers.exists(k, true) }}" }', /holds a secret/],
  ])('%s', (line, expected) => {
    expect(faultsOf(stepWith(line))).toEqual([expect.stringMatching(expected)]);
  });

  it.each([
    ['modules:\n  - id: make-db', /^site\.yaml:2:5: .*write "make_db"/],
    ['modules: [{ id: a, depends_on: [b] }, { id: b, depends_on: [a] }]', /modules depend on each other: a -> b -> a/],
    ['modules: [{ id: a, provisioning_capsule: site }]', /capsules provision each other: site -> site/],
    ['modules: [{ id: deploy }, { id: b, depends_on: [deplyo] }]', /unknown module "deplyo"; did you mean "deploy"\?/],
    [
      'modules: [{ id: a, outputs: { x: 1 } }, { id: b, outputs: { y: "${{ modules.a.x }}" } }]',
      /add it to "depends_on"/,
    ],
    ['modules: [{ id: a, questions: [{ id: x }] }, { id: b, questions: [{ id: x }] }]', /already a question "x"/],
    ['modules: [{ id: a, when: answers.x, questions: [{ id: x }] }]', /"x" has not been asked by then/],
    ['intake_schema: [{ id: x, type: select }]\nsteps: []', /needs "options"/],
    ['intake_schema: [{ id: x, type: number, default: many }]\nsteps: []', /default: write a number/],
    ['intake_schema: [{ id: x, pattern: "(?=a)" }]\nsteps: []', /not an RE2 pattern/],
    ['steps:\n\t- id: a\n\t  tool: s.t', /:2:1: a tab cannot indent YAML/],
    ['title:\u00a0A\nsteps: []', /:1:7: a no-break space/],
    ['id: inline\nsteps: []', /reserved/],
    ['title: Nothing', /needs "steps" or "modules"/],
    ['', /must be a map/],
    ['steps: []\nsteps: []', /:2:1: .*unique/],
    [
      'steps:\n  - { id: a, tool: s.t, sensitive: [key] }\n  - { id: b, tool: s.t, with: { n: "${{ size(steps.a.key) }}" } }',
      /steps\.a\.key holds a secret/,
    ],
  ])('%j', (text, expected) => {
    expect(faultsOf(text)).toEqual([expect.stringMatching(expected)]);
  });

  it('all at once', () => {
    expect(faultsOf('steps:\n  - { id: A, tool: s.t }\n  - { id: b, tool: t, retries: 2 }')).toHaveLength(3);
  });

  it('in an inline definition too, which cannot reach into the catalog', () => {
    const { faults } = loadInline({ modules: [{ id: 'a', provisioning_capsule: 'wordpress_provision_v1' }] });
    expect(faults).toEqual([
      { path: ['modules', 0, 'provisioning_capsule'], message: expect.stringContaining('may not use') },
    ]);
  });
});
