import { Text } from '@mantine/core';
import { structuredPatch } from 'diff';
import { useMemo, type ReactNode } from 'react';
import { Paged } from './paged';
import classes from './values.module.css';
import { Visible } from './visible';

const MOST_EDITS = 2000;

function patchOf(before: string, after: string): string {
  const ended = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`);
  const patch = structuredPatch('', '', ended(before), ended(after), '', '', { context: 3, maxEditLength: MOST_EDITS });
  // Texts with little in common would take long to align, and be no easier to read for it.
  if (!patch) return `${before.replace(/^/gm, '-')}\n${after.replace(/^/gm, '+')}`;
  return patch.hunks.map(({ lines }) => lines.join('\n')).join('\n@@\n');
}

/** The lines in which two texts differ. */
export function DiffView({ before, after }: { before: string; after: string }): ReactNode {
  return <PatchView patch={useMemo(() => patchOf(before, after), [before, after])} />;
}

/** A unified diff. */
export function PatchView({ patch }: { patch: string }): ReactNode {
  if (patch === '') {
    return (
      <Text size="sm" c="dimmed">
        No difference.
      </Text>
    );
  }
  return (
    <div className={`${classes.value} ${classes.diff}`}>
      <Paged items={patch.replace(/\n$/, '').split('\n')} size={200}>
        {(lines) => lines.map((line, at) => <Line key={at} line={line} />)}
      </Paged>
    </div>
  );
}

function Line({ line }: { line: string }): ReactNode {
  if (/^([^ +-]|(---|\+\+\+) ([ab]\/|\/dev\/null))/.test(line)) {
    return <div className={classes.place}>{line === '@@' ? '⋯' : <Visible text={line} multiline />}</div>;
  }
  const Tag = line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'div';
  return (
    <Tag className={classes.line}>
      <span>{line.charAt(0).trim() || '\u00a0'}</span>
      <Visible text={line.slice(1)} multiline />
    </Tag>
  );
}
