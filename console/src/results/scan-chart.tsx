import { Box, Group, Stack, Text, VisuallyHidden } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import type { ReactNode } from 'react';
import classes from './results.module.css';
import { SEVERITY } from './severity';
import { scannersRun, SEVERITIES, type Scan } from './shapes';

const LEAST_WIDTH = 36;

function inWords(scan: Scan): string {
  const { number, score, counts } = scan;
  const open = SEVERITIES.flatMap((each) => (counts.by_severity[each] ? `${counts.by_severity[each]} ${each}` : []));
  return `Scan ${number}: ${open.join(', ') || 'none'} open. Score ${score}. ${scannersRun(scan)} scanners ran.`;
}

/** Open findings by severity, for as many of the last scans as fit. To a screen reader it is a list of sentences. */
export function ScanChart({ scans, height }: { scans: Scan[]; height: number }): ReactNode {
  const { ref, width } = useElementSize();
  const shown = scans.slice(-Math.max(6, Math.floor(width / LEAST_WIDTH)));
  const most = Math.max(1, ...shown.map(({ counts }) => counts.open));
  return (
    <Stack gap="sm" ref={ref}>
      <Group justify="space-between" gap="0.25rem 1rem">
        <Text size="xs" c="dimmed">
          Open findings at each scan
        </Text>
        <Group gap="sm" aria-hidden>
          {SEVERITIES.map((severity) => (
            <Group key={severity} gap={5} fz="xs" c="dimmed">
              <Box w={8} h={8} bdrs={2} bg={SEVERITY[severity].fill} />
              {SEVERITY[severity].label}
            </Group>
          ))}
        </Group>
      </Group>
      <ol className={classes.chart} aria-label="Open findings at each scan">
        {shown.map((scan) => (
          <li key={scan.number} title={inWords(scan)}>
            <VisuallyHidden>{inWords(scan)}</VisuallyHidden>
            <b aria-hidden>{scan.counts.open}</b>
            {SEVERITIES.filter((severity) => scan.counts.by_severity[severity] > 0).map((severity) => (
              <Box
                key={severity}
                className={classes.bar}
                h={(height * scan.counts.by_severity[severity]) / most}
                bg={SEVERITY[severity].fill}
              />
            ))}
            <span className={classes.tick} aria-hidden>
              #{scan.number}
            </span>
          </li>
        ))}
      </ol>
    </Stack>
  );
}
