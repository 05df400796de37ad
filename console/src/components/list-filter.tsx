import { Group, NativeSelect, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';

interface Field {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

interface Props {
  search: Field & { placeholder: string };
  choice: Field & { options: { value: string; label: string }[] };
}

/** Narrows a section's list by words, and by one choice. */
export function ListFilter({ search, choice }: Props): ReactNode {
  return (
    <Group gap="xs" wrap="nowrap">
      <TextInput
        size="xs"
        type="search"
        aria-label={search.label}
        placeholder={search.placeholder}
        leftSection={<Search size={14} />}
        value={search.value}
        onChange={({ target }) => search.onChange(target.value)}
      />
      <NativeSelect
        size="xs"
        aria-label={choice.label}
        data={choice.options}
        value={choice.value}
        onChange={({ target }) => choice.onChange(target.value)}
      />
    </Group>
  );
}
