import { Anchor, Button, Group } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { Refused, type Plan } from '../../api/client';
import { usePlan } from '../../api/use-plan';
import { Empty } from '../../components/empty';
import { Loaded } from '../../components/loaded';
import { Page } from '../../components/page';
import { StatusBadge } from '../../components/status-badge';
import { Time } from '../../components/time';
import { useAddress } from '../../components/use-address';
import { Visible } from '../../components/visible';
import { Review, type Reading } from '../review/review';
import { Run } from '../run/run';
import { Wizard } from '../wizard/wizard';
import { HoldNotice } from './hold';
import { PlanActions } from './plan-actions';
import { Withdrawn } from './withdrawn';

export function PlanPage(): ReactNode {
  const { id = '' } = useParams();
  const query = usePlan(id);
  const { data: plan, error } = query;
  if (error instanceof Refused && error.status === 404) return <NoSuchPlan />;
  return (
    <Page
      key={id}
      title={plan?.objective ?? 'Plan'}
      description={plan && <Byline plan={plan} />}
      actions={plan && <PlanActions plan={plan} />}
    >
      {plan && <HoldNotice plan={plan} />}
      <Loaded query={query}>{(loaded) => <Stage plan={loaded} />}</Loaded>
    </Page>
  );
}

function Stage({ plan }: { plan: Plan }): ReactNode {
  const stage = plan.status === 'intake' || plan.status === 'review' ? plan.status : 'decided';
  // On a phone, the button that leads to the next stage is at the end of a long page.
  useDidUpdate(() => void scrollTo(0, 0), [stage]);
  if (stage !== 'decided') return <Draft plan={plan} />;
  return plan.run ? <Run plan={plan} run={plan.run} /> : <Withdrawn plan={plan} />;
}

/** Holds what is being reviewed, so that a change is noticed even if it takes the plan through intake. */
function Draft({ plan }: { plan: Plan }): ReactNode {
  const [{ edit }] = useAddress('edit');
  const [reading, setReading] = useState<Reading>();
  if (plan.status === 'intake' || (edit && plan.allowed.actions.includes('intake')))
    return <Wizard plan={plan} onEdited={() => setReading(undefined)} />;
  return <Review plan={plan} reading={reading} onRead={setReading} />;
}

function Byline({ plan: { status, capsule, requester, created_at, revision } }: { plan: Plan }): ReactNode {
  return (
    <Group gap="4px 10px" mt={6}>
      <span role="status" aria-label="Plan status">
        <StatusBadge status={status} />
      </span>
      <span>
        Requested by <Visible text={requester} /> <Time at={created_at} /> ·{' '}
        {capsule && (
          <>
            <Anchor
              component={Link}
              to={`/plans?capsule=${encodeURIComponent(capsule)}`}
              inherit
              c="inherit"
              underline="always"
            >
              {capsule}
            </Anchor>{' '}
            ·{' '}
          </>
        )}
        revision {revision}
      </span>
    </Group>
  );
}

function NoSuchPlan(): ReactNode {
  const action = (
    <Button component={Link} to="/plans" variant="default">
      See all plans
    </Button>
  );
  return (
    <Page title="Not found">
      <Empty icon={SearchX} title="There is no such plan" action={action}>
        The link may be cut off, or the plan may belong to another tenant or to a group that you are not in.
      </Empty>
    </Page>
  );
}
