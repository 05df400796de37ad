import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { allowedRecipients, Recipient, type MailSettings } from '../settings.js';
import { greet } from '../smtp.js';

export const check = defineTool({
  name: 'check',
  title: 'Check the mail server',
  description: 'Checks that the SMTP server answers and takes the login, and that these recipients are allowed.',
  effect: 'read',
  openWorld: true,
  input: z.strictObject({ to: z.array(Recipient).max(50).default([]) }),
  output: z.object({ from: z.string() }),
  async run({ to }, settings: MailSettings, call) {
    allowedRecipients(settings, to);
    await greet(settings, call.signal);
    return { from: settings.from.address };
  },
});
