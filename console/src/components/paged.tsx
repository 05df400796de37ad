import { Anchor } from '@mantine/core';
import { useState, type ReactNode } from 'react';

interface Props<Item> {
  items: readonly Item[];
  size?: number;
  children: (shown: Item[]) => ReactNode;
}

/** A list that is at hand, but may be too long to draw at once. It always says how much is not shown. */
export function Paged<Item>({ items, size = 50, children }: Props<Item>): ReactNode {
  const [count, setCount] = useState(size);
  const rest = items.length - count;
  return (
    <>
      {children(items.slice(0, count))}
      {rest > 0 && (
        <Anchor component="button" type="button" size="sm" ff="text" p="xs" onClick={() => setCount(count * 2)}>
          {rest > count ? `Show ${count} of ${rest} more` : `Show ${rest} more`}
        </Anchor>
      )}
    </>
  );
}
