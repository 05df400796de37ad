import { Alert, Stack } from '@mantine/core';
import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Paged } from '../../components/paged';
import { Visible } from '../../components/visible';

interface Props {
  title: string;
  color: 'red' | 'yellow';
  lines: readonly string[];
  children?: ReactNode;
}

/** Problems, risks or warnings. With none, nothing. */
export function Notices({ title, color, lines, children }: Props): ReactNode {
  if (lines.length === 0) return null;
  const Icon = color === 'red' ? CircleAlert : TriangleAlert;
  return (
    <Alert color={color} role={color === 'red' ? 'alert' : 'note'} title={title} icon={<Icon size={18} />}>
      <Paged items={lines} size={10}>
        {(shown) => (
          <Stack component="ul" gap={4} m={0} pl={lines.length > 1 ? 'md' : 0}>
            {shown.map((line, at) => (
              <li key={at} style={lines.length > 1 ? undefined : { listStyle: 'none' }}>
                <Visible text={line} />
              </li>
            ))}
          </Stack>
        )}
      </Paged>
      {children}
    </Alert>
  );
}
