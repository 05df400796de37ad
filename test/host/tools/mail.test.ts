import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { removeDataDir } from '../../../src/platform/host/server-folder.js';
import { mailServer } from '../../../tools/mail/server.js';
import { startMailpit } from '../../support/mailpit.js';
import { callerOf } from '../../support/one-server.js';
import { scratchFolder } from '../../support/servers.js';

const folder = scratchFolder();
let mailpit;
let call;

beforeAll(async () => {
  mailpit = await startMailpit(folder);
  call = await callerOf(mailServer, { ...mailpit.settings, username: 'ops', password: 'for the test' });
});
afterAll(async () => {
  await mailpit?.stop();
  await removeDataDir(folder);
});

const letter = (to, more = {}) => ({ to: [to], subject: 'Hello', text: 'Hello.', ...more });

it.each([
  ['line', 'Sale\r\nBcc: other@example.com', 'Sale Bcc: other@example.com'],
  ['word', '=?UTF-8?B?UGF5?= now'],
  ['long', `L'Atelier "Nord": Süd 秋 ${'very '.repeat(60)}long`],
])('keeps a subject and a text as they are (%s)', async (name, subject, shown = subject) => {
  const text = '<b>not bold</b>\n.\nMAIL FROM:<other@example.com>\nSüd';
  await call('send', letter(`${name}@example.com`, { subject, text }));
  const [mail, ...more] = await mailpit.inbox(`${name}@example.com`);
  expect([mail.Subject, mail.Text.replaceAll('\r', '').trim(), mail.HTML, more]).toEqual([shown, text, '', []]);
  expect(await mailpit.inbox('other@example.com')).toEqual([]);
});

it('takes the Message-ID from the idempotency key', async () => {
  const ids = [];
  for (const idempotency_key of ['a', 'a', 'b'])
    ids.push((await call('send', letter('id@example.com'), { idempotency_key })).message_id);
  expect([ids[0] === ids[1], ids[0] === ids[2]]).toEqual([true, false]);
  const received = (await mailpit.inbox('id@example.com')).map(({ MessageID }) => `<${MessageID}>`);
  expect(received.sort()).toEqual(ids.sort());
});

it('sends to nobody if one recipient is not allowed', async () => {
  const to = ['inside@example.com', 'outside@example.org'];
  await expect(call('check', { to })).rejects.toThrow('Mail to outside@example.org is not allowed');
  await expect(call('send', letter('', { to }))).rejects.toThrow('Mail to outside@example.org is not allowed');
  expect(await mailpit.inbox('inside@example.com')).toEqual([]);
});

it('sends nothing in clear unless the operator says so', async () => {
  const strict = await callerOf(mailServer, { ...mailpit.settings, tls: undefined });
  await expect(strict('send', letter('clear@example.com'))).rejects.toThrow('STARTTLS');
  expect(await mailpit.inbox('clear@example.com')).toEqual([]);
});

describe('an SMTP server that breaks off', () => {
  it.each([
    ['RCPT', 'hang up', 'never_sent'],
    ['RCPT', '451 later', 'never_sent'],
    ['RCPT', '550 no such user', undefined],
    ['.', 'hang up', 'answer_lost'],
    ['.', '451 later', 'never_sent'],
    ['.', '554 spam', undefined],
  ])('at %s with "%s" gives the outcome %s', async (command, reply, outcome) => {
    const server = createServer((socket) => {
      let isInData = false;
      socket.write('220 test\r\n');
      const lines = createInterface({ input: socket }).on('error', () => undefined);
      lines.on('line', (line) => {
        if (line.startsWith(command)) return reply === 'hang up' ? socket.destroy() : socket.write(`${reply}\r\n`);
        if (!isInData) socket.write(line === 'DATA' ? '354 go on\r\n' : '250 ok\r\n');
        isInData ||= line === 'DATA';
      });
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const broken = await callerOf(mailServer, { ...mailpit.settings, port: server.address().port });
    const error = await broken('send', letter('ana@example.com')).catch((thrown) => thrown);
    server.close();
    expect([error instanceof Error, error.outcome]).toEqual([true, outcome]);
  });
});
