import { Button } from '@mantine/core';
import { Compass, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Empty } from '../components/empty';
import { Page } from '../components/page';

export function MissingPage(): ReactNode {
  const action = (
    <Button component={Link} to="/" variant="default">
      Go to the start
    </Button>
  );
  return (
    <Page title="Not found">
      <Empty icon={Compass} title="There is no such page" action={action} />
    </Page>
  );
}

export function BrokenPage(): ReactNode {
  const action = <Button onClick={() => location.reload()}>Reload</Button>;
  return (
    <Page title="Something went wrong">
      <Empty icon={TriangleAlert} title="This page could not be shown" action={action}>
        Launchgate may have been upgraded since it was opened. No plan is affected.
      </Empty>
    </Page>
  );
}
