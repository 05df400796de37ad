import { z } from 'zod';
import { OperatorCommand, Variables } from '../operator-command.js';

const Check = OperatorCommand.extend({
  name: z.string().min(1).max(80),
  /** Default: all of them. */
  repositories: z.array(z.string().min(1)).optional(),
});
export type Check = z.infer<typeof Check>;

export const Settings = z.strictObject({
  agent: OperatorCommand.optional(),
  agent_env: Variables.default({}),
  checks: z.array(Check).default([]),
  check_env: Variables.default({}),
});
export type Settings = z.infer<typeof Settings>;
