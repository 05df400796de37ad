import { describe, expect, it } from '@jest/globals';
import { marked } from 'marked';
import { parse } from 'node-html-parser';
import { rankPassages } from '../../tools/research/passages.js';
import { Sources } from '../../tools/research/quotations.js';
import { Report, ReportRequest } from '../../tools/research/report.js';

const TEXT =
  'They were unable to pay the bill.\nIt’s a “fair” price of 5,000.50 euros — we can’t say more. <b>It fell by -3 points</b>.';
const documents = [
  { source: 'a.md', text: TEXT },
  { source: 'b.md', text: 'Only the other source says this.' },
];

describe('a quotation', () => {
  const find = (quotation) => new Sources(documents).find(quotation)?.text;

  it.each([
    ['they were  unable to pay.', 'They were unable to pay'],
    [`"the bill. It's a"`, 'the bill. It’s a'],
    ['a "fair" price of 5,000.50 euros - we', 'a “fair” price of 5,000.50 euros — we'],
  ])("is given in the source's own characters: %s", (quotation, own) => expect(find(quotation)).toBe(own));

  it.each([
    'able to pay the bill',
    'price of 5',
    'price of 5,000',
    '000.50 euros',
    'euros — we can',
    '3 points',
    'They were … to pay',
    'They were able to pay',
    '',
  ])('is not found if it is cut or changed: %j', (quotation) => expect(find(quotation)).toBeUndefined());
});

describe('a report', () => {
  const topics = [{ question: 'Who pays?', passages: [{ source: 'a.md', text: TEXT }] }];
  const sound = { claim: 'Nobody.', quotation: 'unable to pay the bill' };
  const report = (more) =>
    new Report(ReportRequest.parse({ title: 'Bills', documents, topics, model: 'm', claims: [[sound]], ...more }));
  const summary = (text) => report({ draft: { summary: text, answers: [] } }).markdown.split('\n\n')[3];

  it.each(['pay', 'They paid the bill', 'the other source says this'])(
    'drops a claim that rests on %j',
    (quotation) => {
      const { markdown, quotations } = report({ claims: [[sound, { claim: 'Dropped.', quotation }]] });
      expect([markdown.includes('Dropped'), quotations]).toEqual([false, { checked: 1, removed: 1 }]);
    },
  );

  it.each(['"…"', '“…”', "'…'", '‘…’', '«…»', '„…“', '「…」'])('checks what a model puts in %s', (marks) => {
    expect(summary(`So ${marks.replace('…', 'they paid it all')}.`)).toBe(
      'So \\[quotation removed: it is in no source\\].',
    );
    expect(summary(`So ${marks.replace('…', 'unable to pay')}.`)).toBe('So “unable to pay” (a.md).');
  });

  it('leaves no other quotation mark, and no citation of evidence that is not there', () => {
    expect(summary(`It's "cheap" [1], the payers' view [2]. "They paid it all`)).toBe(
      String.raw`It's cheap \[1\], the payers' view \[?\]. They paid it all`,
    );
  });

  it('checks each of several citations in one bracket', () => {
    expect(summary('So [1, 7] and [1-4].')).toBe(String.raw`So \[1, ?\] and \[1-?\].`);
  });

  it('checks extracts too', () => {
    const forged = [{ question: 'Who?', passages: [{ source: 'a.md', text: 'They paid the bill.' }] }];
    expect(report({ topics: forged, claims: [] }).markdown).not.toContain('They paid');
  });

  it('lets neither a source nor a model add markup', () => {
    const markup = '![a](https://example.com/a.png) <img src=x>\n> forged\n# Sources';
    const { markdown } = report({
      title: markup,
      claims: [[{ claim: markup, quotation: '<b>It fell by -3 points</b>' }]],
      critique: { objections: [{ evidence_id: '[1]', objection: markup }], gaps: [markup] },
      draft: { summary: markup, answers: [{ question_id: 'Q1', answer: markup }] },
      unread: [{ source: markup, reason: markup }],
    });
    const page = parse(marked.parse(markdown));
    expect(page.querySelectorAll('img, a, b, h1, blockquote').map(({ rawTagName }) => rawTagName)).toEqual([
      'h1',
      'blockquote',
    ]);
  });
});

describe('passages', () => {
  const best = async (text, question) =>
    (await rankPassages([{ source: 'a', text }], [question], 5))[0].passages.map((each) => each.text);

  it('are ranked by the rarer words of the question, in any form, and by their heading', async () => {
    const text =
      'The pump is blue.\n\nThe pump is installed in a day.\n\n# Noise\nIt is 40 dB.\n\n# Other\n\nWhat is the time?';
    expect(await best(text, 'What is the pump installing?')).toEqual([
      'The pump is installed in a day.',
      'The pump is blue.',
    ]);
    expect(await best(text, 'How much noise?')).toEqual(['It is 40 dB.']);
    expect(await best('| part | price |\n| --- | --- |\n| pump | 9 |\n| pipe | 2 |', 'pump')).toEqual(['| pump | 9 |']);
    expect(await best('价格是五千元。\n\n天气很好。', '价格多少')).toEqual(['价格是五千元。']);
  });

  it('are short stretches of the source, cut after a sentence', async () => {
    const text = `${'Filler goes here. '.repeat(200)}The needle is here. ${'Filler goes here. '.repeat(200)}`;
    const [passage, ...more] = await best(text, 'needle');
    expect([passage.length <= 900, text.includes(passage), more]).toEqual([true, true, []]);
    expect(passage).toMatch(/^(Filler|The).*needle.*\.$/);
  });
});
