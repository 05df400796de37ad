import { AppShell, Burger, Button, Group, NavLink, Text } from '@mantine/core';
import { useDisclosure, useMediaQuery } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Link, Outlet, ScrollRestoration, useLocation } from 'react-router';
import { useSignedIn } from '../api/client';
import { Account } from './account';
import logo from './logo.svg';
import { PLACES } from './places';

export function Shell(): ReactNode {
  const { can } = useSignedIn();
  const { pathname } = useLocation();
  const [isOpen, { toggle, close }] = useDisclosure();
  const isWide = useMediaQuery('(min-width: 48em)', undefined, { getInitialValueInEffect: false });
  const here = `/${pathname.split('/')[1]}`;
  return (
    <AppShell
      header={{ height: 56, collapsed: isWide }}
      navbar={{ width: 232, breakpoint: 'sm', collapsed: { mobile: !isOpen } }}
      transitionDuration={0}
    >
      <Button component="a" href="#content" className="skip-link">
        Skip to the content
      </Button>
      <AppShell.Header hiddenFrom="sm">
        <Group h="100%" px="md" justify="space-between">
          <Brand />
          <Burger opened={isOpen} onClick={toggle} size="sm" aria-label="Menu" aria-expanded={isOpen} />
        </Group>
      </AppShell.Header>
      <AppShell.Navbar p="sm" aria-label="Main" inert={!isWide && !isOpen}>
        <AppShell.Section visibleFrom="sm" px="xs" pt="xs" pb="lg">
          <Brand />
        </AppShell.Section>
        <AppShell.Section grow>
          {PLACES.filter(({ role }) => !role || can(role)).map(({ label, path, icon: Icon, Count }) => (
            <NavLink
              key={path}
              component={Link}
              to={path}
              onClick={close}
              label={label}
              leftSection={<Icon size={18} />}
              rightSection={Count && <Count />}
              aria-current={path === here ? 'page' : undefined}
              fw={500}
              bdrs="md"
              mb={2}
            />
          ))}
        </AppShell.Section>
        <Account />
      </AppShell.Navbar>
      <AppShell.Main id="content" tabIndex={-1}>
        <Outlet />
      </AppShell.Main>
      <ScrollRestoration />
    </AppShell>
  );
}

function Brand(): ReactNode {
  return (
    <Group gap="xs">
      <img src={logo} alt="" width={26} height={26} />
      <Text fw={650} lts="-0.02em" size="lg">
        Launchgate
      </Text>
    </Group>
  );
}
