import type { ReactNode } from 'react';
import { useSignedIn, type Schemas } from '../../api/client';
import { useList } from '../../api/use-list';
import { Listed } from '../../components/loaded';
import { Note } from '../../components/note';
import { PlanRow } from '../../components/plan-row';
import { RowText } from '../../components/row-text';
import { Rows } from '../../components/rows';
import { Section } from '../../components/section';
import { StatusBadge } from '../../components/status-badge';
import { Time } from '../../components/time';
import { Visible } from '../../components/visible';
import { RECHECK_MS } from './timing';

export function Firings({ id }: { id: string }): ReactNode {
  const { http } = useSignedIn().launchgate;
  const path = { schedule_id: id };
  const firings = useList(
    ['schedules', id, 'firings'],
    (cursor) => http.GET('/v1/schedules/{schedule_id}/firings', { params: { path, query: { cursor, limit: 20 } } }),
    { refetchInterval: RECHECK_MS },
  );
  return (
    <Section title="Recent plans">
      <Listed list={firings} empty={<Note>It has not fired yet.</Note>}>
        {(items) => (
          <Rows>
            {items.map((firing) => (
              <Row key={firing.firing_id} firing={firing} />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function Row({ firing }: { firing: Schemas['Firing'] }): ReactNode {
  const { due_at, triggered_by, reason, outcome, plan_id, plan_status } = firing;
  const below = [triggered_by ? `Triggered by ${triggered_by}` : 'By the clock', reason].filter(Boolean).join(' · ');
  return (
    <PlanRow planId={plan_id}>
      <RowText below={<Visible text={below} />} isWhole>
        <Time at={due_at} exact />
      </RowText>
      <StatusBadge status={plan_status ?? outcome} />
    </PlanRow>
  );
}
