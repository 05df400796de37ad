import { Alert, Button } from '@mantine/core';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Unreachable } from '../api/client';

/** The service's own words say what to do. */
export function Failure({ error, title, retry }: { error: Error; title?: string; retry?: () => unknown }): ReactNode {
  return (
    <Alert
      color="red"
      icon={<CircleAlert size={18} />}
      title={error instanceof Unreachable ? 'Launchgate does not answer' : title}
    >
      <div>{error.message}</div>
      {retry && (
        <Button variant="default" size="xs" mt="sm" onClick={() => void retry()}>
          Try again
        </Button>
      )}
    </Alert>
  );
}
