import { Badge, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { answerOf, useSignedIn, type Schemas } from '../../api/client';
import { Loaded } from '../../components/loaded';
import { PlanRows } from '../../components/plan-rows';
import { RowText } from '../../components/row-text';
import { ROW, Rows } from '../../components/rows';
import { counted } from '../../components/wording';

/** What would stop working without this tool. */
export function BlastRadius({ tool }: { tool: string }): ReactNode {
  const { http } = useSignedIn().launchgate;
  const radius = useQuery({
    queryKey: ['blast-radius', tool],
    queryFn: () => answerOf(http.GET('/v1/tools/{name}/blast-radius', { params: { path: { name: tool } } })),
  });
  return (
    <Loaded query={radius}>
      {({ capsules, plans }) => (
        <Stack gap="xs">
          <Text size="sm">
            {counted(capsules.length, 'capsule')} and {plans.next_cursor && 'more than '}
            {counted(plans.items.length, 'unfinished plan')} depend on it.
          </Text>
          {capsules.length > 0 && (
            <Rows>
              {capsules.map((capsule) => (
                <CapsuleRow key={capsule.id} capsule={capsule} />
              ))}
            </Rows>
          )}
          {plans.items.length > 0 && <PlanRows plans={plans.items} />}
        </Stack>
      )}
    </Loaded>
  );
}

function CapsuleRow({ capsule }: { capsule: Schemas['CapsuleDependents'] }): ReactNode {
  const { id, uses, downstream_steps: steps, avoidable } = capsule;
  const called = `Called by ${uses.map((use) => `${use.id} (${use.as})`).join(', ')}.`;
  return (
    <div className={ROW}>
      <RowText below={steps.length > 0 ? `${called} Holds up ${steps.join(', ')}.` : called} isWhole>
        {id}
      </RowText>
      <Badge color={avoidable ? 'gray' : 'orange'} flex="none">
        {avoidable ? 'Has another server' : 'Needs it'}
      </Badge>
    </div>
  );
}
