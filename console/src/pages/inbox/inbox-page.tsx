import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client';
import { useInbox } from '../../api/use-inbox';
import { Empty } from '../../components/empty';
import { Listed } from '../../components/loaded';
import { Page } from '../../components/page';
import { PlanRows } from '../../components/plan-rows';
import { Section } from '../../components/section';

type Need = Schemas['InboxItem']['waits_for'][number];

/** The most pressing first. */
const HEADINGS: Record<Need, string> = {
  release: 'Held after a restore',
  resolution: 'A step needs your decision',
  resume: 'Interrupted',
  confirmation: 'A step asks you',
  approval: 'To approve',
  answers: 'To finish',
};

export function InboxPage(): ReactNode {
  const empty = (
    <Empty icon={Inbox} title="Nothing waits for you">
      Plans show up here when they need your approval, your answers or your decision.
    </Empty>
  );
  return (
    <Page title="Inbox" description="What waits for you.">
      <Listed list={useInbox()} empty={empty}>
        {(items) =>
          Object.entries(HEADINGS).map(([need, heading]) => {
            const plans = items.filter(({ waits_for }) => waits_for.includes(need as Need));
            return (
              plans.length > 0 && (
                <Section key={need} title={heading}>
                  <PlanRows plans={plans} />
                </Section>
              )
            );
          })
        }
      </Listed>
    </Page>
  );
}
