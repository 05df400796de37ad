import { Box, Loader, Text } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { Fragment, lazy, Suspense, useMemo, useState, type ReactNode } from 'react';
import type { Plan, Preview, Step } from '../../api/client';
import { Fold } from '../../components/fold';
import { ListFilter } from '../../components/list-filter';
import { Paged } from '../../components/paged';
import { ROW, Rows } from '../../components/rows';
import { Section } from '../../components/section';
import { StatusIcon } from '../../components/status-icon';
import { Visible } from '../../components/visible';
import { durationOf, labelOf } from '../../components/wording';
import classes from './run.module.css';
import { doneOfAll, msTaken, statusOfAll, STEP_STATUSES } from './tally';

const RunGraph = lazy(async () => ({ default: (await import('./run-graph')).RunGraph }));
/** More steps than this get a filter, and a for_each with more is folded. */
const FEW = 5;

interface Props {
  plan: Plan;
  preview: Preview;
  onOpen: (stepId: string) => void;
}

/** The list holds all that the graph does, and is what a phone and a keyboard use. */
export function Steps({ plan, preview, onOpen }: Props): ReactNode {
  const isWide = useMediaQuery('(min-width: 62em)', undefined, { getInitialValueInEffect: false });
  const [search, setSearch] = useState('');
  const [status, setStatus] = useState('');
  const groups = useMemo(() => new Map(preview.manifest.steps.map(({ id, group }) => [id, group])), [preview]);
  const nameOf = ({ id }: Step): string => groups.get(id) ?? id;
  const words = search.trim().toLowerCase();
  const matching = plan.steps.filter(
    (step) =>
      (!status || step.status === status) && `${step.id} ${step.title} ${step.tool}`.toLowerCase().includes(words),
  );
  const entries = [...Map.groupBy(matching, nameOf)];
  const titles = new Map(plan.modules.map(({ id, title }) => [id, title]));
  const counts = Map.groupBy(plan.steps, (step) => step.status);
  const statuses = STEP_STATUSES.filter((each) => counts.has(each) || each === status).map((value) => ({
    value,
    label: `${labelOf(value)} (${counts.get(value)?.length ?? 0})`,
  }));
  const filters = (plan.steps.length > FEW || search) && (
    <ListFilter
      search={{ label: 'Search the steps', placeholder: 'Step or tool', value: search, onChange: setSearch }}
      choice={{
        label: 'Step status',
        options: [{ value: '', label: 'All steps' }, ...statuses],
        value: status,
        onChange: setStatus,
      }}
    />
  );
  return (
    <Section title="Steps" aside={filters}>
      <div className={isWide ? classes.steps : undefined}>
        <Rows>
          {entries.length === 0 && <div className={ROW}>No step to show.</div>}
          <Paged items={entries}>
            {(shown) =>
              shown.map(([name, steps], at) => {
                const module = steps[0]?.module ?? '';
                return (
                  <Fragment key={name}>
                    {titles.size > 1 && module !== shown[at - 1]?.[1][0]?.module && (
                      <div className={classes.module}>
                        <Visible text={titles.get(module) ?? module} />
                      </div>
                    )}
                    <Entry
                      name={name}
                      steps={steps}
                      isFolded={steps.length > FEW && entries.length > 1}
                      onOpen={onOpen}
                    />
                  </Fragment>
                );
              })
            }
          </Paged>
        </Rows>
        {isWide && (
          <Suspense fallback={<Loader m="auto" size="sm" role="status" aria-label="Loading" />}>
            <RunGraph plan={plan} preview={preview} nameOf={nameOf} onOpen={onOpen} onSearch={setSearch} />
          </Suspense>
        )}
      </div>
    </Section>
  );
}

interface EntryProps extends Pick<Props, 'onOpen'> {
  name: string;
  steps: Step[];
  isFolded: boolean;
}

function Entry({ name, steps, isFolded, onOpen }: EntryProps): ReactNode {
  const rows = (
    <Paged items={steps}>{(shown) => shown.map((step) => <StepRow key={step.id} step={step} onOpen={onOpen} />)}</Paged>
  );
  if (!isFolded) return rows;
  return (
    <Fold
      summary={<Line status={statusOfAll(steps)} title={name} tool={steps[0]?.tool ?? ''} aside={doneOfAll(steps)} />}
    >
      {rows}
    </Fold>
  );
}

function StepRow({ step, onOpen }: { step: Step } & Pick<Props, 'onOpen'>): ReactNode {
  const { id, status, title, tool, attempts, progress, waits_for } = step;
  const ms = msTaken(step);
  const isLive = status === 'running' && progress;
  const facts = [
    attempts > 1 && `${attempts} tries`,
    isLive && progress.total && `${Math.round((100 * progress.progress) / progress.total)}%`,
    waits_for && `waits for ${waits_for.replace('_', ' ')}`,
    status === 'completed' ? ms !== undefined && durationOf(ms) : !['pending', 'running'].includes(status) && status,
  ];
  return (
    <button type="button" className={ROW} onClick={() => onOpen(id)}>
      <Line
        status={status}
        title={title}
        tool={(isLive && progress.lines.at(-1)) || tool}
        aside={facts.filter(Boolean).join(' · ')}
      />
    </button>
  );
}

function Line({ status, title, tool, aside }: Record<'status' | 'title' | 'tool' | 'aside', string>): ReactNode {
  return (
    <>
      <StatusIcon status={status} />
      <Box component="span" flex={1} miw={0}>
        <Text span size="sm" lineClamp={2}>
          <Visible text={title} />
        </Text>
        <Text span fz={11} c="dimmed" ff="monospace" lineClamp={1}>
          <Visible text={tool} />
        </Text>
      </Box>
      <Text span size="xs" c="dimmed" flex="none">
        {aside}
      </Text>
    </>
  );
}
