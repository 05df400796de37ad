import { Autocomplete, Button, Card, Group, NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import { useState, type ChangeEvent, type ReactNode, type SubmitEvent } from 'react';
import { labelOf } from '../../components/wording';

/** Named as the API names them. */
export const FILTERS = ['type', 'kind', 'actor', 'order', 'plan_id', 'trace_id', 'from', 'to'] as const;
type Name = (typeof FILTERS)[number];
type Values = Partial<Record<Name, string>>;

const USUAL_TYPES = [
  ...['approval.given', 'approval.refused', 'decision.recorded', 'plan.created', 'plan.rejected', 'plan.cancelled'],
  ...['run.started', 'run.finished', 'schedule.fired', 'secret.revealed'],
  ...['step.started', 'step.completed', 'step.failed', 'step.unknown', 'step.resolved'],
];
const KINDS = ['planning', 'routing', 'policy', 'budget'].map((value) => ({ value, label: labelOf(value) }));
const ORDERS = [
  { value: '', label: 'Newest first' },
  { value: 'oldest', label: 'Oldest first' },
];

const eachFilter = (valueOf: (name: Name) => string): Values =>
  Object.fromEntries(FILTERS.map((name) => [name, valueOf(name)]));

export function Filters({ filters, onSearch }: { filters: Values; onSearch: (filters: Values) => void }): ReactNode {
  // What is typed is dropped when the address changes, as by the back button.
  const address = JSON.stringify(filters);
  const [draft, setDraft] = useState<{ address: string; typed: Values }>();
  const typed = draft?.address === address ? draft.typed : filters;
  const set = (name: Name, value: string): void => setDraft({ address, typed: { ...typed, [name]: value } });
  const field = (name: Name) => ({
    value: typed[name] ?? '',
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) => set(name, target.value),
  });
  // A date box cannot show a time, which an address may hold.
  const timeField = (name: Name) => ({ ...field(name), type: filters[name]?.includes('T') ? 'text' : 'date' });
  const search = (values: Values): void => {
    setDraft(undefined);
    onSearch(values);
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    search(eachFilter((name) => typed[name]?.trim() ?? ''));
  };
  return (
    <Card component="form" role="search" aria-label="Events" onSubmit={submit} padding="md">
      <SimpleGrid cols={{ base: 2, md: 4 }} spacing="sm" verticalSpacing="xs">
        <Autocomplete
          label="Type"
          placeholder="Any"
          data={USUAL_TYPES}
          value={typed.type ?? ''}
          onChange={(value) => set('type', value)}
        />
        <TextInput label="Actor" placeholder="Anyone" {...field('actor')} />
        <TextInput label="From (UTC)" {...timeField('from')} />
        <TextInput label="Before (UTC)" {...timeField('to')} />
        <TextInput label="Plan id" {...field('plan_id')} />
        <TextInput label="Trace id" {...field('trace_id')} />
        <NativeSelect
          label="Kind of decision"
          data={[{ value: '', label: 'Any event' }, ...KINDS]}
          {...field('kind')}
        />
        <NativeSelect label="Order" data={ORDERS} {...field('order')} />
      </SimpleGrid>
      <Group mt="md" gap="xs">
        <Button type="submit" leftSection={<Search size={16} />}>
          Search
        </Button>
        {Object.values(typed).some(Boolean) && (
          <Button variant="default" onClick={() => search(eachFilter(() => ''))}>
            Clear
          </Button>
        )}
      </Group>
    </Card>
  );
}
