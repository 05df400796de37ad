import { Box, Card, NativeSelect, Stack, Switch, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { BodyOf, Plan, Schemas } from '../../api/client';
import { usePlanAction } from '../../api/use-plan-action';
import { Failure } from '../../components/failure';
import { Paged } from '../../components/paged';
import { ROW, Rows } from '../../components/rows';
import { Section } from '../../components/section';
import { StatusIcon } from '../../components/status-icon';
import { Visible } from '../../components/visible';
import { sentenceOf } from '../../components/wording';

/** Where a module stands during intake, and the status whose icon shows that. */
const STANDINGS: Partial<Record<Schemas['Module']['status'], [status: string, words: string]>> = {
  in_progress: ['in_progress', 'Being asked'],
  review: ['completed', 'Answered'],
  approved: ['completed', 'Answered'],
  skipped: ['skipped', 'Left out'],
};

/** The plan's modules and servers, which its requester may choose by hand. */
export function ManualMode({ plan, onEdited }: { plan: Plan; onEdited: () => void }): ReactNode {
  const { plan_id, revision, modules, tool_suggestions } = plan;
  const intake = usePlanAction(
    (launchgate, body: BodyOf<'/v1/projects/{plan_id}/intake'>) => launchgate.answer(plan_id, { ...body, revision }),
    onEdited,
  );
  const isFixed = !plan.allowed.actions.includes('intake');
  const choices = tool_suggestions.filter(
    ({ preferred, alternatives, chosen }) => alternatives.length > 0 || chosen !== preferred,
  );
  const change: typeof intake.mutate = (body) => void (intake.isPending || intake.mutate(body));
  const toggle = (toggled: string): void =>
    change({ modules: modules.filter(({ id, selected }) => selected !== (id === toggled)).map(({ id }) => id) });
  return (
    <>
      {intake.error && <Failure error={intake.error} title="Nothing was changed" />}
      {modules.length > 0 && (
        <Section title="Modules">
          <Rows>
            <Paged items={modules.filter(({ optional, status }) => optional || status !== 'skipped')}>
              {(shown) =>
                shown.map(({ id, title, status, optional, selected }) => {
                  const [icon, words] = STANDINGS[status] ?? ['pending', 'To come'];
                  return (
                    <div key={id} className={ROW}>
                      <StatusIcon status={icon} label={words} />
                      <Box flex={1} c={status === 'skipped' ? 'dimmed' : undefined}>
                        <Visible text={title} />
                      </Box>
                      {optional && (
                        <Switch
                          size="xs"
                          aria-label={`Include ${title}`}
                          checked={selected}
                          disabled={isFixed}
                          onChange={() => toggle(id)}
                        />
                      )}
                    </div>
                  );
                })
              }
            </Paged>
          </Rows>
        </Section>
      )}
      {choices.length > 0 && (
        <Section title="Tools">
          <Card padding="md">
            <Stack>
              {choices.map(({ type, preferred, alternatives, chosen, reason }) => (
                <div key={type}>
                  <NativeSelect
                    label={`Server for ${type}`}
                    disabled={isFixed}
                    value={chosen ?? ''}
                    data={[...new Set([preferred, ...alternatives, chosen ?? ''])].map((value) => ({
                      value,
                      label: value || 'None fits',
                      disabled: !value,
                    }))}
                    onChange={({ target }) => change({ tools: { [type]: target.value } })}
                  />
                  <Text size="xs" c="dimmed" mt={6}>
                    <Visible text={sentenceOf(reason)} />
                  </Text>
                </div>
              ))}
            </Stack>
          </Card>
        </Section>
      )}
    </>
  );
}
