import { Anchor, Card, Stack } from '@mantine/core';
import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useInbox } from '../../api/use-inbox';
import { Empty } from '../../components/empty';
import { Listed } from '../../components/loaded';
import { Page } from '../../components/page';

export function InboxPage(): ReactNode {
  const empty = (
    <Empty icon={Inbox} title="Nothing waits for you">
      Plans show up here when they need your approval, your answers or your decision.
    </Empty>
  );
  return (
    <Page title="Inbox" description="What waits for you.">
      <Listed list={useInbox()} empty={empty}>
        {(plans) => (
          <Stack gap="xs">
            {plans.map(({ plan_id, objective }) => (
              <Card key={plan_id}>
                <Anchor component={Link} to={`/plans/${plan_id}`}>
                  {objective}
                </Anchor>
              </Card>
            ))}
          </Stack>
        )}
      </Listed>
    </Page>
  );
}
