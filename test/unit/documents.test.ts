import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import ICAL from 'ical.js';
import { marked } from 'marked';
import { parse } from 'node-html-parser';
import papa from 'papaparse';
import { documentsServer } from '../../tools/documents/server.js';
import { markdownText } from '../../tools/markdown-text.js';
import { marketingServer } from '../../tools/marketing/server.js';
import { callerOf } from '../support/one-server.js';
import { scratchFolder } from '../support/servers.js';

const folder = scratchFolder();
const call = await callerOf(documentsServer({ configFolder: folder }), { folders: ['library'] });
afterAll(() => rmSync(folder, { recursive: true }));

const TEXTS = [
  String.raw`L'Atelier "Nord": A\B #1 $& 秋`,
  '</title></h1><script>alert(1)</script> &amp; <!-- "><img src=x>',
  '# [a](https://example.com) ![b](c) *d* _e_ `f` ~~g~~ www.example.com ana@example.com | h',
  '1. first',
  '---',
];
const tagsOf = (element) => element.querySelectorAll('*').map(({ rawTagName }) => rawTagName);

describe("users' text stays text", () => {
  it.each(TEXTS)('in a page: %s', async (text) => {
    const link = 'https://example.com/?a="><b>&c';
    const { files } = await call('write_page', { file: 'a', title: text, text, button: { text, link }, note: text });
    const page = parse(files['a.html']);
    expect(tagsOf(page.querySelector('body'))).toEqual(['main', 'h1', 'p', 'a', 'p', 'small']);
    expect(['title', 'h1', 'p', 'a', 'small'].map((tag) => page.querySelector(tag).text)).toEqual(Array(5).fill(text));
    expect(page.querySelector('meta[name=description]').getAttribute('content')).toBe(text);
    expect(page.querySelector('a').getAttribute('href')).toBe(link);
  });

  it('and a button leads only to the web', async () => {
    const button = { text: 'Go', link: 'javascript:alert(1)' };
    await expect(call('write_page', { file: 'a', title: 'A', text: '', button })).rejects.toThrow('http://');
  });

  it.each(TEXTS)('in Markdown: %s', async (text) => {
    const sections = [{ heading: text, text: `${text}\n    ${text}`, items: [{ text }] }];
    const { files } = await call('write_markdown', { file: 'a', title: text, sections });
    const page = parse(marked.parse(files['a.md']));
    expect(tagsOf(page)).toEqual(['h1', 'h2', 'p', 'p', 'ul', 'li']);
    expect(page.querySelectorAll('h1, h2, p, li').map((each) => each.text)).toEqual(Array(5).fill(text));
  });

  it('in Markdown, whatever marks it holds', () => {
    const marks = fc.constantFrom(...'\\`*_[]()<>#|~&!-+=.:;/@1a ', 'http://a.b', 'www.a.b', '&lt;');
    const property = fc.property(fc.array(marks, { minLength: 1 }), (parts) => {
      const text = parts.join('').replace(/ +/g, ' ').trim() || 'a';
      const page = parse(marked.parse(markdownText(text)));
      expect([tagsOf(page), page.text.trim()]).toEqual([['p'], text]);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  const calendar = async (title, date = '2027-03-01') =>
    (await call('write_calendar', { file: 'a', title, events: [{ date, title, text: title }] })).files;
  const eventsOf = (files) => new ICAL.Component(ICAL.parse(files['a.ics'])).getAllSubcomponents('vevent');

  it.each([
    ['=1+1', "'=1+1"],
    ['+1\n+2', "'+1\n+2"],
    [' @SUM(A1)', "' @SUM(A1)"],
    ['a;-1', "a;'-1"],
    ['a, "b"\n秋 - c', 'a, "b"\n秋 - c'],
  ])('in a spreadsheet: %j', async (title, cell) => {
    const { data } = papa.parse((await calendar(title))['a.csv'], { delimiter: ',', skipEmptyLines: true });
    expect(data.slice(1)).toEqual([['2027-03-01', cell, cell, '']]);
  });

  it.each([...TEXTS, 'a\nEND:VEVENT\nBEGIN:VEVENT\nSUMMARY:b; c, d', '秋🎉'.repeat(60)])(
    'in iCalendar: %j',
    async (title) => {
      const files = await calendar(title);
      const read = (event) =>
        ['summary', 'description', 'dtstart'].map((name) => String(event.getFirstPropertyValue(name)));
      expect(eventsOf(files).map(read)).toEqual([[title, title, '2027-03-01']]);
      const lines = files['a.ics'].split('\r\n');
      expect(
        lines.filter((line) => Buffer.byteLength(line) > 75 || /[\r\n]/.test(line) || !line.isWellFormed()),
      ).toEqual([]);
    },
  );

  it('and an event keeps its id when it moves', async () => {
    const idOf = async (...event) => eventsOf(await calendar(...event))[0].getFirstPropertyValue('uid');
    expect(await idOf('Launch', '2027-04-01')).toBe(await idOf('Launch'));
    expect(await idOf('Report')).not.toBe(await idOf('Launch'));
  });
});

describe('reading', () => {
  const TEXT = 'Süd is warm.\n\nNord is not.';
  const content = 'BT /F 12 Tf 20 50 Td (Nord is not.) Tj ET';
  const pdf = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 200 100]/Contents 4 0 R
  /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length ${content.length}>> stream\n${content}\nendstream endobj
trailer <</Root 1 0 R>>`;
  mkdirSync(join(folder, 'library', 'team', '.hidden'), { recursive: true });
  const written = {
    'plain.txt': TEXT,
    'windows.TXT': `\ufeff${TEXT.replaceAll('\n', '\r\n')}\r\n`,
    'wide.txt': Buffer.from(`\ufeff${TEXT}`, 'utf16le'),
    'mac.md': TEXT.normalize('NFD'),
    'page.html':
      '<!DOCTYPE html><title>T</title><nav>Menu</nav><p>S&uuml;d\nis <b>warm</b>.<script>a()</script><p>Nord is not.',
    'latin.txt': Buffer.from(TEXT, 'latin1'),
    'paper.pdf': pdf,
    'broken.pdf': 'not a PDF',
    'deep.html': '<div>a'.repeat(1001),
    '.env': 'A=1',
    'team/a.md': TEXT,
    'team/b.png': '',
    'team/.hidden/c.md': TEXT,
    '../outside.md': TEXT,
  };
  for (const [name, bytes] of Object.entries(written)) writeFileSync(join(folder, 'library', name), bytes);
  symlinkSync(join(folder, 'outside.md'), join(folder, 'library', 'team', 'link.md'));

  it.each(['plain.txt', 'windows.TXT', 'wide.txt', 'mac.md', 'page.html'])(
    'gives the same text for %s',
    async (name) => {
      expect((await call('read', { sources: [name] })).documents[0].text).toBe(TEXT);
    },
  );

  it('reads a PDF, and says why it could not read the others', async () => {
    const { documents, unread } = await call('read', {
      sources: ['paper.pdf', 'latin.txt', 'broken.pdf', 'team/link.md', '.env', 'deep.html'],
    });
    expect(documents.map(({ text }) => text)).toEqual(['Nord is not.']);
    expect(unread.map(({ reason }) => reason)).toEqual(
      ['Save it as UTF-8', 'Invalid PDF', 'There is no team/link.md', 'not a text', 'nest deeper'].map(
        expect.stringContaining,
      ),
    );
    await expect(call('read', { sources: ['latin.txt'] })).rejects.toThrow(
      'Nothing could be read. latin.txt: It is not',
    );
  });

  it('lists the documents of a folder, without hidden ones and links', async () => {
    expect(await call('list', { sources: ['team', 'team/a.md'] })).toEqual({ sources: ['team/a.md'] });
  });
});

describe('a campaign', () => {
  const plan = async (more) =>
    (await callerOf(marketingServer))('plan_campaign', {
      tag: 'sale',
      url: 'https://example.com/?q=a%20b&utm_source=old#top',
      channels: [{ title: 'Email', source: 'news & more', medium: 'email' }],
      ...{ today: '2027-02-26', start_date: '2027-03-01', end_date: '2027-03-31' },
      ...more,
    });

  it("replaces a link's tags, and keeps the rest of it", async () => {
    expect((await plan()).links[0].link).toBe(
      'https://example.com/?q=a%20b&utm_source=news+%26+more&utm_medium=email&utm_campaign=sale#top',
    );
  });

  it('dates its tasks in order, and none before today', async () => {
    const days = (await plan()).tasks.map(({ date }) => date.slice(5));
    expect(days).toEqual(['02-26', '02-26', '02-27', '03-01', '03-16', '03-29', '03-31', '04-03']);
    await expect(plan({ end_date: '2027-02-28' })).rejects.toThrow('ends on 2027-02-28, before it starts');
  });
});
