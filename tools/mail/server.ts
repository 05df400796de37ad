import type { BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import { MailSettings } from './settings.js';
import { check } from './tools/check.js';
import { send } from './tools/send.js';

export const mailServer: BuiltInServer<MailSettings> = {
  name: 'mail',
  description: 'Sends mail through a configured SMTP server.',
  settings: MailSettings,
  credentials: ['password'],
  createServer: (settings) => serverWith('mail', [send, check], () => settings),
};
