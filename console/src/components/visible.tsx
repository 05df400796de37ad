import type { ReactNode } from 'react';
import classes from './values.module.css';

/** Emoji and several scripts need joiners and the two selectors. Plain letters do not. */
const NEEDED = /(?<=\P{ASCII})(?:\u200c|\u200d|\ufe0e|\ufe0f)|\ufe0f\u20e3/u;
const UNSEEN = new RegExp(
  String.raw`((?!${NEEDED.source})[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])`,
  'u',
);

export const hasUnseen = (text: string): boolean => UNSEEN.test(text);

/** Someone else's text, with its control and direction characters shown, so that it cannot hide or reorder anything. */
export function Visible({ text, multiline = false }: { text: string; multiline?: boolean }): ReactNode {
  return (
    <bdi className={multiline ? classes.lines : undefined}>
      {text.split(UNSEEN).map((part, at) =>
        at % 2 === 0 || (multiline && '\n\t'.includes(part)) ? (
          part
        ) : (
          <mark key={at} className={classes.unseen}>
            U+{part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}
          </mark>
        ),
      )}
    </bdi>
  );
}
