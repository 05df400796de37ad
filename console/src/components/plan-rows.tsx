import { Box, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { PlanSummary } from '../api/client';
import { PlanRow } from './plan-row';
import { Rows } from './rows';
import { StatusBadge } from './status-badge';
import { Time } from './time';
import { Visible } from './visible';

type Listable = Pick<PlanSummary, 'plan_id' | 'objective' | 'capsule' | 'requester' | 'status' | 'created_at'>;

interface Props<Item> {
  plans: readonly Item[];
  /** In place of the status. */
  mark?: (plan: Item) => ReactNode;
}

export function PlanRows<Item extends Listable>({ plans, mark }: Props<Item>): ReactNode {
  return (
    <Rows>
      {plans.map((plan) => (
        <PlanRow key={plan.plan_id} planId={plan.plan_id}>
          <Box flex={1} miw={0}>
            <Text size="sm" fw={500} lineClamp={2}>
              <Visible text={plan.objective} />
            </Text>
            <Text size="xs" c="dimmed" mt={2}>
              {plan.capsule && `${plan.capsule} · `}
              <Visible text={plan.requester} /> · <Time at={plan.created_at} />
            </Text>
          </Box>
          {mark?.(plan) ?? <StatusBadge status={plan.status} />}
        </PlanRow>
      ))}
    </Rows>
  );
}
