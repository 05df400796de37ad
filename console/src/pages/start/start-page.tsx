import { Anchor, Card, SimpleGrid, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Package } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useSignedIn, type Schemas } from '../../api/client';
import { useCatalog } from '../../api/use-catalog';
import { Empty } from '../../components/empty';
import { Loaded } from '../../components/loaded';
import { Page } from '../../components/page';
import { Paged } from '../../components/paged';
import { PlanRows } from '../../components/plan-rows';
import { Section } from '../../components/section';
import { useDraft } from '../../components/use-draft';
import { counted } from '../../components/wording';
import { RequestBox } from './request-box';
import classes from './start.module.css';

export function StartPage(): ReactNode {
  const mayRequest = useSignedIn().can('requester');
  const catalog = useCatalog();
  const box = useRef<HTMLTextAreaElement>(null);
  const [chosenId, setChosenId] = useDraft<string | null>('capsule');
  const chosen = catalog.data?.find(({ id }) => id === chosenId);
  const choose = (capsule: string | null): void => {
    setChosenId(capsule);
    box.current?.focus();
  };
  return (
    <Page
      title={mayRequest ? 'What do you want done?' : 'Start'}
      description={
        mayRequest
          ? 'You get a plan of tool calls to review. Nothing is changed until it is approved.'
          : 'Making a plan takes the requester role. What waits for you is in the inbox.'
      }
    >
      {mayRequest && (
        <RequestBox ref={box} capsule={chosen} example={chosen?.examples[0]} onClear={() => choose(null)} />
      )}
      <RecentPlans />
      <Section title="Catalog">
        <Loaded query={catalog}>
          {(capsules) =>
            capsules.length === 0 ? (
              <Empty icon={Package} title="No capsule is offered to you">
                A capsule is a YAML file that says what to ask and which tools to call.
              </Empty>
            ) : (
              <Paged items={capsules.toSorted((left, right) => left.title.localeCompare(right.title))} size={24}>
                {(shown) => (
                  <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }} spacing="sm">
                    {shown.map((capsule) => (
                      <CapsuleCard
                        key={capsule.id}
                        capsule={capsule}
                        isChosen={capsule === chosen}
                        onChoose={mayRequest ? () => choose(capsule === chosen ? null : capsule.id) : undefined}
                      />
                    ))}
                  </SimpleGrid>
                )}
              </Paged>
            )
          }
        </Loaded>
      </Section>
    </Page>
  );
}

interface CardProps {
  capsule: Schemas['Capsule'];
  isChosen: boolean;
  onChoose?: () => void;
}

function CapsuleCard({ capsule: { title, description, questions, tools }, isChosen, onChoose }: CardProps): ReactNode {
  return (
    <Card
      padding="md"
      className={classes.capsule}
      renderRoot={
        onChoose && ((props) => <button type="button" aria-pressed={isChosen} onClick={onChoose} {...props} />)
      }
    >
      <Text span size="sm" fw={600}>
        {title}
      </Text>
      <Text span size="sm" c="dimmed" lineClamp={2} mt={2} mb="sm">
        {description}
      </Text>
      <Text span size="xs" c="dimmed" mt="auto">
        {counted(questions.length, 'question')} · {counted(tools.length, 'tool')}
      </Text>
    </Card>
  );
}

function RecentPlans(): ReactNode {
  const { launchgate } = useSignedIn();
  const recent = useQuery({ queryKey: ['plans', 'recent'], queryFn: () => launchgate.plans({ limit: 3 }) });
  if (recent.data?.items.length === 0) return null;
  const all = (
    <Anchor component={Link} to="/plans" size="sm">
      All plans
    </Anchor>
  );
  return (
    <Section title="Recent plans" aside={all}>
      <Loaded query={recent}>{({ items }) => <PlanRows plans={items} />}</Loaded>
    </Section>
  );
}
