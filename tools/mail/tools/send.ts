import { createHash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { oneLine } from '../../plain-text.js';
import { allowedRecipients, domainOf, Recipient, type MailSettings } from '../settings.js';
import { deliver } from '../smtp.js';

export const send = defineTool({
  name: 'send',
  title: 'Send a mail',
  description: 'Sends one plain-text email over SMTP, to recipients that the operator allows. It cannot be undone.',
  effect: 'write',
  repeatable: false,
  openWorld: true,
  input: z.strictObject({
    to: z.array(Recipient).min(1).max(50),
    subject: z.string().min(1).max(500),
    text: z.string().max(500_000),
    reply_to: Recipient.optional(),
  }),
  output: z.object({
    message_id: z.string().describe("The same on every try of a step; look for it in the mail server's log."),
    accepted: z.array(z.string()),
    rejected: z.array(z.string()).describe('Recipients that the server refused while it took the others.'),
  }),
  async run({ to, subject, text, reply_to }, settings: MailSettings, call) {
    const recipients = allowedRecipients(settings, to);
    const key = createHash('sha256').update(JSON.stringify([call.tenant, call.idempotencyKey ?? randomUUID()]));
    const messageId = `<${key.digest('hex').slice(0, 40)}@${domainOf(settings.from.address)}>`;
    const { default: MailComposer } = await import('nodemailer/lib/mail-composer');
    const message = new MailComposer({
      from: settings.from,
      to: recipients.map((address) => ({ name: '', address })),
      replyTo: reply_to && { name: '', address: reply_to.trim() },
      text,
      messageId,
      headers: { Subject: await subjectHeader(subject), 'Auto-Submitted': 'auto-generated' },
    });
    const { accepted, rejected } = await deliver(settings, recipients, await message.compile().build(), call.signal);
    return { message_id: messageId, accepted, rejected };
  },
});

/** One line. Text that only looks like an encoded word is encoded too, or a reader would decode it. */
async function subjectHeader(subject: string): Promise<{ prepared: true; foldLines: true; value: string }> {
  const { encodeWord } = await import('nodemailer/lib/mime-funcs');
  const line = oneLine(subject, Infinity);
  const isPlain = /^[ -~]*$/.test(line) && !line.includes('=?');
  return { prepared: true, foldLines: true, value: isPlain ? line : encodeWord(line, 'B', 52) };
}
