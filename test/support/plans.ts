import { randomUUID } from 'node:crypto';
import { expect } from '@jest/globals';
import { digestOf } from '../../src/domain/digest.js';

export const unique = (prefix) => `${prefix}-${randomUUID().slice(0, 8)}`;

/** A step that calls the widget server, on a widget of its own unless `args` names one. */
export const step = (id, tool, args = {}, more = {}) => ({
  id,
  tool: `widgets.${tool}`,
  with: { name: unique(id), ...args },
  ...more,
});

export const undoable = (id, args = {}, more = {}) =>
  step(id, 'make', args, { undo: { tool: 'widgets.drop', with: { name: '${{ result.id }}' } }, ...more });

/** The body of `analyze` for these steps. */
export const inline = (...steps) => ({ definition: { steps } });

/** By its whole id, or by its id in the module `main`. */
export const stepOf = (plan, id) => plan.steps.find((each) => each.id === id || each.id === `main.${id}`);

export const statuses = (items) =>
  Object.fromEntries(items.map(({ id, status }) => [id.replace(/^main\./, ''), status]));

export const refusal = ({ status, body }) => [status, body?.code];

export function expectWholeChain(events) {
  expect(events.length).toBeGreaterThan(0);
  for (const [index, { hash, ...event }] of events.entries()) {
    expect([event.seq, event.prev_hash, hash]).toEqual([index + 1, events[index - 1]?.hash ?? null, digestOf(event)]);
  }
}
