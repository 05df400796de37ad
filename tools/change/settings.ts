import { z } from 'zod';
import { OperatorCommand, Variables } from '../operator-command.js';

const Agent = OperatorCommand.refine(
  ({ args }) => args.every((arg) => !arg.includes('{prompt}') || /^(--[\w-]+=)?\{prompt\}$/.test(arg)),
  { path: ['args'], error: "give {prompt} an argument of its own: inside a script, a plan's text would be run" },
);

const Check = OperatorCommand.extend({
  name: z.string().min(1).max(80),
  /** Default: all of them. */
  repositories: z.array(z.string().min(1)).optional(),
});
export type Check = z.infer<typeof Check>;

export const Settings = z.strictObject({
  agent: Agent.optional(),
  agent_env: Variables.default({}),
  checks: z.array(Check).default([]),
  check_env: Variables.default({}),
});
export type Settings = z.infer<typeof Settings>;
