import { Badge, Box, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Plan, Preview } from '../../api/client';
import { Fold } from '../../components/fold';
import { Paged } from '../../components/paged';
import { ROW, Rows } from '../../components/rows';
import { Section } from '../../components/section';
import { Time } from '../../components/time';
import { Visible } from '../../components/visible';
import { counted, durationOf } from '../../components/wording';
import { EffectBadge, effectOf, EFFECTS, type Call, type Effect } from './effects';
import classes from './review.module.css';

const ACTIONS = { launch: 'plan', amend: 'amendment', undo: 'undo' };
const CHANGES = [
  ['run', 'Runs', 'blue'],
  ['keep', 'Kept as it is', 'gray'],
  ['undo', 'Taken back', 'orange'],
  ['left', 'Left in place', 'red'],
] as const;

/** Names every tool that is called, however long the list of calls is. */
export function Summary({ plan, preview }: { plan: Plan; preview: Preview }): ReactNode {
  const { manifest, estimate, irreversible, changes } = preview;
  const calls = manifest.steps.filter(({ keeps }) => !keeps);
  const byEffect = Map.groupBy(calls, effectOf);
  const final = new Set(irreversible);
  const mayRollBack = calls.some(({ on_failure }) => on_failure === 'undo');
  const rollback = mayRollBack ? calls.flatMap(({ undo }) => undo ?? []) : [];
  const { cost: ceiling } = plan.budget.limit;
  const figures = {
    Calls: estimate.steps.toLocaleString('en'),
    'With no undo': final.size > 0 ? final.size.toLocaleString('en') : 'None',
    [estimate.tokens > 0 ? `Cost, and ${counted(estimate.tokens, 'token')}` : 'Cost']:
      `${estimate.cost}${ceiling === undefined ? '' : ` of ${ceiling}`}`,
    Time:
      estimate.duration_s === null
        ? 'Not known'
        : `${estimate.untimed_tools.length > 0 ? 'Over' : 'About'} ${durationOf(estimate.duration_s * 1000)}`,
  };
  return (
    <>
      <Section title={`What this ${ACTIONS[manifest.action]} does`}>
        <Rows>
          <Text px="md" py="sm" size="sm">
            {inWords(preview, byEffect, rollback.length)}
          </Text>
          <dl className={classes.figures}>
            {Object.entries(figures).map(([name, figure]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{figure}</dd>
              </div>
            ))}
          </dl>
          {(Object.keys(EFFECTS) as Effect[]).map((effect) => (
            <Names key={effect} mark={<EffectBadge effect={effect} />} names={toolsOf(byEffect.get(effect) ?? [])} />
          ))}
          <Names
            mark={<Badge color="red">Cannot be undone</Badge>}
            names={toolsOf(calls.filter(({ id }) => final.has(id)))}
          />
          <Names mark={<Badge color="orange">If a step fails</Badge>} names={toolsOf(rollback)} />
          <Names
            mark={<Badge color="gray">If an answer is lost</Badge>}
            names={toolsOf(calls.flatMap(({ reconcile }) => reconcile ?? []))}
          />
          {manifest.modules.map(
            ({ id, not_before }) =>
              not_before && (
                <div key={id} className={ROW}>
                  <span>
                    {id}, and what depends on it, starts no earlier than <Time at={not_before} exact />.
                  </span>
                </div>
              ),
          )}
          <Fold summary="The summary as plain text">
            <Box ff="monospace" fz="xs">
              <Visible text={preview.summary} multiline />
            </Box>
          </Fold>
        </Rows>
      </Section>
      {manifest.action !== 'launch' && Object.values(changes).some((ids) => ids.length > 0) && (
        <Section title="What happens to earlier work">
          <Rows>
            {CHANGES.map(([change, label, color]) => (
              <Names key={change} mark={<Badge color={color}>{label}</Badge>} names={changes[change]} />
            ))}
          </Rows>
          {changes.left.length > 0 && (
            <Text size="xs" c="dimmed">
              What is left in place stays as it is: this run has no call that takes it back.
            </Text>
          )}
        </Section>
      )}
    </>
  );
}

function inWords({ estimate, irreversible }: Preview, byEffect: Map<Effect, Call[]>, undos: number): string {
  const parts = Object.entries(EFFECTS).flatMap(([effect, { one, several }]) => {
    const count = byEffect.get(effect as Effect)?.length;
    return count ? counted(count, one, several) : [];
  });
  if (parts.length === 0) return 'It makes no call.';
  const onlyReads = undos === 0 && estimate.steps <= (byEffect.get('read')?.length ?? 0);
  const sentences = [
    `Once it is approved, ${new Intl.ListFormat('en').format(parts)}.`,
    irreversible.length > 0 && `${counted(irreversible.length, 'call')} cannot be undone.`,
    undos > 0 && `A failure can set off ${counted(undos, 'undo call')}, with no further approval.`,
    onlyReads && 'Nothing is changed.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function toolsOf(calls: readonly Pick<Call, 'tool'>[]): string[] {
  return [...Map.groupBy(calls, ({ tool }) => tool)].map(([tool, { length }]) =>
    length > 1 ? `${tool} ×${length}` : tool,
  );
}

function Names({ mark, names }: { mark: ReactNode; names: readonly string[] }): ReactNode {
  if (names.length === 0) return null;
  return (
    <div className={classes.effect}>
      {mark}
      <Stack gap={0} align="flex-start">
        <Paged items={names} size={40}>
          {(shown) => (
            <Text ff="monospace" size="xs" lh="1.25rem">
              <Visible text={shown.join(', ')} />
            </Text>
          )}
        </Paged>
      </Stack>
    </div>
  );
}
