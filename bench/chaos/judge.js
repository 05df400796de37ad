import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';

/**
 * For each rule, what breaks it. `calls` are the tool server's own log. Each of `plans` is what the requester sent
 * (`steps`, `approvalSentAt`, `acknowledgedAt`) and what the API shows afterwards (`view`, `events`).
 */
export function judge({ plans, calls, faults, crashes, internalErrors }) {
  const callsFor = groupBy(calls, ({ entry }) => entry);
  const effectsOf = (entry) => (callsFor.get(entry) ?? []).filter(({ effectAt }) => effectAt);
  const receiptOf = (step) => effectsOf(step.with.entry)[0]?.call;
  const approved = plans.filter(({ acknowledgedAt }) => acknowledgedAt);
  const steps = approved.flatMap((plan) => plan.steps.map((step) => ({ plan, step, entry: step.with.entry })));
  const planById = new Map(plans.map((plan) => [plan.plan_id, plan]));

  const isApproved = (call) => {
    const plan = planById.get(call.plan);
    const step = plan?.steps.find(({ id }) => `main.${id}` === call.step);
    if (!step || !(plan.approvalSentAt <= call.receivedAt)) return false;
    const before = plan.steps.filter(({ id }) => step.needs.includes(id));
    const isInOrder = before.every((each) => effectsOf(each.with.entry)[0]?.effectAt <= call.receivedAt);
    return call.entry === step.with.entry && isInOrder && call.after === (before[0] ? receiptOf(before[0]) : '');
  };
  const isRecorded = ({ plan, step, entry }) => {
    const id = `main.${step.id}`;
    const starts = ofType(plan, 'step.started').filter(({ data }) => data.step_id === id);
    const shown = plan.view.steps.find((each) => each.id === id)?.result?.payload?.receipt;
    return starts.length >= (callsFor.get(entry)?.length ?? 0) && shown === receiptOf(step);
  };
  const unknown = plans.flatMap((plan) => ofType(plan, 'step.unknown')).length;
  const hit = callsHit({ plans, faults });
  const entries = (list) => list.map(({ entry }) => entry);
  const ids = (list) => list.map(({ plan_id }) => plan_id);

  return {
    'no effect twice': [...callsFor.keys()].filter((entry) => effectsOf(entry).length > 1),
    'no call unapproved, changed or out of order': entries(calls.filter((call) => !isApproved(call))),
    'no effect missing': entries(steps.filter(({ entry }) => effectsOf(entry).length === 0)),
    'every call and its result on the record': entries(steps.filter((each) => !isRecorded(each))),
    'every acknowledged approval run once': ids(approved.filter((plan) => ofType(plan, 'run.started').length !== 1)),
    'every chain whole': ids(plans.filter((plan) => !isChainWhole(plan))),
    'every plan finished': ids(approved.filter(({ view }) => view.status !== 'completed')),
    'no more unknown steps than calls hit': unknown > hit ? [`${unknown} unknown, ${hit} hit`] : [],
    'no process ended by itself': crashes,
    'no internal error': internalErrors,
  };
}

/**
 * A call is in flight from its `step.started` to its step's next event. The tool server's log sees only a part of that:
 * not a call that dies on its way there, nor an answer that dies on its way back. The API has no part in a call.
 */
export function callsHit({ plans, faults }) {
  const outages = faults.filter(({ target }) => target !== 'api');
  const isHit = (start, events) => {
    const end = events.find(({ seq, data }) => seq > start.seq && data?.step_id === start.data.step_id);
    return outages.some(({ at, backAt }) => backAt >= Date.parse(start.at) && (!end || at <= Date.parse(end.at)));
  };
  return plans.flatMap((plan) => ofType(plan, 'step.started').filter((start) => isHit(start, plan.events))).length;
}

export function ofType({ events }, type) {
  return events.filter((event) => event.type === type);
}

function isChainWhole(plan) {
  const { events, view } = plan;
  const isLinked = events.every(({ hash, ...event }, index) => {
    const digest = `sha256:${createHash('sha256').update(canonicalize(event)).digest('hex')}`;
    return event.seq === index + 1 && event.prev_hash === (events[index - 1]?.hash ?? null) && hash === digest;
  });
  return events.length > 0 && isLinked && (view.status !== 'completed' || ofType(plan, 'run.finished').length === 1);
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}
