import { Badge, Box, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { isLate, JsonView } from '../../components/json-view';
import { Visible } from '../../components/visible';
import { counted, durationOf } from '../../components/wording';
import { EffectBadge, effectOf, EFFECTS, type Call, type Effectful } from './effects';
import classes from './review.module.css';

const ON_FAILURE = {
  pause: undefined,
  continue: 'The run goes on without it.',
  fail: 'The run ends.',
  undo: 'What this run made is undone, with no further approval.',
};

interface Props {
  call: Call;
  isIrreversible?: boolean;
  isUnconfirmed?: boolean;
}

/** A call as it is approved. Its title is left out: whoever wrote the plan chose that, and it need not be true. */
export function CallView({ call, isIrreversible = false, isUnconfirmed = false }: Props): ReactNode {
  const terms = call.keeps ? [] : termsOf(call).filter(([, value]) => Boolean(value));
  return (
    <Stack gap={8}>
      <Group justify="space-between" align="flex-start" gap="4px 12px">
        <Box flex="1 1 12rem">
          <Text ff="monospace" size="sm" fw={650}>
            <Visible text={call.tool} />
          </Text>
          <Text ff="monospace" fz={11} c="dimmed">
            {call.id}
          </Text>
        </Box>
        <Group gap={6}>
          {call.undoes && <Badge color="gray">Takes back earlier work</Badge>}
          {isIrreversible && <Badge color="red">No undo</Badge>}
          <EffectBadge effect={effectOf(call)} />
        </Group>
      </Group>
      {isUnconfirmed && (
        <Text size="xs" c="orange" fw={500}>
          It does not wait for every confirmation above it.
        </Text>
      )}
      {Object.keys(call.args).length > 0 && (
        <div className={classes.arguments}>
          <JsonView value={call.args} />
        </div>
      )}
      {terms.length > 0 && (
        <dl className={classes.terms}>
          {terms.map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
    </Stack>
  );
}

function termsOf(call: Call): [name: string, value: ReactNode][] {
  const { when, until, fail_when = [], respond, replaces, only_if_changed, retry, undo, reconcile, cost } = call;
  return [
    ['Only if', when !== undefined && <Condition of={when} />],
    ['Only if changed', only_if_changed && `It is made only if ${only_if_changed} turns out to differ.`],
    [
      'Replaces',
      replaces &&
        `${replaces.effect}${replaces.conditional ? ', which is kept if the arguments come out as before' : ''}`,
    ],
    [
      'Repeated until',
      until && (
        <>
          <Condition of={until.when} />
          Every {durationOf(until.every_ms)}, for at most {durationOf(until.within_ms)}.
        </>
      ),
    ],
    ['Fails if', fail_when.length > 0 && fail_when.map((condition, at) => <Condition key={at} of={condition} />)],
    ['If asked for input', respond && <JsonView value={respond} />],
    ['Tries', retry.attempts > 1 && `Up to ${counted(retry.attempts, 'time')}.`],
    ['If it fails', ON_FAILURE[call.on_failure]],
    ['Runs on', call.task_queue && <Visible text={`The task queue ${call.task_queue}`} />],
    ['Costs', cost > 0 && String(cost)],
    [
      'If no answer',
      reconcile && (
        <>
          <OtherCall {...reconcile} />
          It counts as done if <Condition of={reconcile.done_when} />
          {reconcile.result !== undefined && (
            <>
              Its result is then <JsonView value={reconcile.result} />
            </>
          )}
        </>
      ),
    ],
    ['Undone by', undo && <OtherCall {...undo} />],
  ];
}

function Condition({ of }: { of: unknown }): ReactNode {
  const readsAnswers = isLate(of) && Object.keys(of.bind).length > 0;
  return <JsonView value={isLate(of) && !readsAnswers ? of.$later : of} />;
}

function OtherCall({ args, ...call }: Effectful & Pick<Call, 'args'>): ReactNode {
  return (
    <>
      <Group gap="0 0.5rem">
        <Text ff="monospace" size="xs" fw={600} lh="inherit">
          <Visible text={call.tool} />
        </Text>
        <Text size="xs" c="dimmed" lh="inherit">
          {EFFECTS[effectOf(call)].label}
        </Text>
      </Group>
      {Object.keys(args).length > 0 && <JsonView value={args} />}
    </>
  );
}
