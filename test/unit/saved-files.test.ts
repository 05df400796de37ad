import { describe, expect, it } from '@jest/globals';
import { loadCapsules } from '../../src/catalog/load-capsules.js';
import { formatFault } from '../../src/domain/yaml-file.js';
import { readYaml } from '../../src/platform/read-yaml.js';

function load(saved) {
  const [{ capsule, faults }] = loadCapsules([[readYaml('a.yaml', Buffer.from(saved))]]);
  return capsule ?? faults.map(formatFault).join('\n');
}

const CLEAN = `title: Café
intake_schema:
  - { id: a, type: select, options: [no, 1.10] }
  - { id: b, type: select, options: [no, 1.10] }
steps:
  - id: s
    tool: x.y
    with:
      url: https://example.com/a
      text: |
        one
        two
`;

const ANCHORED = CLEAN.replace(
  /intake_schema:[^]*steps:/,
  () => `x-choice: &choice { type: select, options: [no, 1.10] }
intake_schema:
  - { id: a, <<: *choice }
  - { <<: *choice, id: b }
steps:`,
);

const JSONC = `// Saved by an editor
{
\t"title": "Café", // its name
\t/* two questions */
\t"intake_schema": [
\t\t{ "id": "a", "type": "select", "options": ["no", 1.10] },
\t\t{ "id": "b", "type": "select", "options": ["no", 1.10] },
\t],
\t"steps": [{ "id": "s", "tool": "x.y", "with": { "url": "https://example.com/a", "text": "one\\ntwo\\n" } }]
}`;

describe('a file as people save it', () => {
  it.each(
    Object.entries({
      'Windows line ends': CLEAN.replaceAll('\n', '\r\n'),
      'a byte-order mark': `\ufeff${CLEAN}`,
      'UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
      'big-endian UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16(),
      'comments and stray spaces': `---\n# one\n${CLEAN.replace('Café', ' Café  \t# two').replace('x.y', 'x.y  ')}\n\n`,
      'anchors and merge keys': ANCHORED,
      'JSON with comments, tabs and trailing commas': JSONC,
    }),
  )('with %s is the clean file', (_, saved) => {
    expect(load(CLEAN).intake_schema[1].options).toEqual(['no', '1.10']);
    expect(load(saved)).toEqual(load(CLEAN));
  });

  it.each([
    [`\`\`\`yaml\n${CLEAN}\`\`\``, 'a.yaml:1:1: this line is a Markdown code fence; remove it'],
    [`// mine\n${CLEAN}`, 'a.yaml:1:1: in YAML, a comment starts with #'],
    [
      CLEAN.replace('      url', '      \u00a0url'),
      'a.yaml:9:7: a no-break space is no space to YAML; use plain spaces',
    ],
    [CLEAN.replace('.com/a', '.com/a\u00a0'), 'a.yaml:9:33: a no-break space is no space to YAML; use plain spaces'],
    [
      CLEAN.replace('url:', 'url\u200b:'),
      'a.yaml:9:10: the unseen character U+200B is no space to YAML; use plain spaces',
    ],
    [
      CLEAN.replace('x.y', 'x.y\n    when: 1\u00a0== 1'),
      expect.stringMatching(/^a.yaml:8:5: .*a no-break space; use plain/),
    ],
    [
      CLEAN.replace('https://example.com/a', '“a”'),
      'a.yaml:9:12: curly quotes are no quotes to YAML; use straight ones',
    ],
    [
      CLEAN.replace('https://example.com/a', '*.md'),
      expect.stringMatching(/^a.yaml:9:12: no anchor &.md .*put it in quotes/),
    ],
    [
      CLEAN.replace('x.y', 'x.y\n    retry: { attempts: "3" }'),
      'a.yaml:8:14: attempts: must be a number; leave out the quotes',
    ],
    [CLEAN.replace(' Café', ''), 'a.yaml:1:1: title: must be text, and is empty'],
    [Buffer.from(CLEAN, 'latin1'), 'a.yaml:1:1: the file is not UTF-8 text; save it as UTF-8'],
  ])('names the cause in case %#', (saved, message) => {
    expect(load(saved)).toEqual(message);
  });
});
