import { Anchor } from '@mantine/core';
import { Hourglass, KeyRound } from 'lucide-react';
import { createContext, Fragment, useContext, useState, type ReactNode } from 'react';
import { Paged } from './paged';
import classes from './values.module.css';
import { hasUnseen, Visible } from './visible';

const FOLD = { characters: 600, lines: 10, entries: 20, depth: 4 };
/** Text that would otherwise pass for a number, a keyword or nothing. */
const NEEDS_QUOTES = /^$|^\s|[^\S\n]$|^(true|false|null|\[\]|\{\}|-?[\d.]+(e[+-]?\d+)?|".*")$/i;

type Fields = Record<string, unknown>;
type SecretAction = (reference: string) => ReactNode;
const SecretActionContext = createContext<SecretAction | undefined>(undefined);

export const isMap = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
export const isSecret = (value: unknown): value is { $secret: string } =>
  isMap(value) && typeof value.$secret === 'string' && Object.keys(value).length === 1;
export const isLate = (value: unknown): value is { $later: string; bind: Fields } =>
  isMap(value) && typeof value.$later === 'string' && isMap(value.bind);

/** Any JSON value, as text. `secretAction` stands beside each secret. */
export function JsonView({ value, secretAction }: { value: unknown; secretAction?: SecretAction }): ReactNode {
  return (
    <SecretActionContext value={secretAction}>
      <div className={classes.value}>
        <Value value={value} depth={0} />
      </div>
    </SecretActionContext>
  );
}

function Value({ value, depth }: { value: unknown; depth: number }): ReactNode {
  const secretAction = useContext(SecretActionContext);
  if (typeof value === 'string') return <TextValue text={value} />;
  if (isSecret(value)) {
    return (
      <>
        <span className={classes.marker}>
          <KeyRound size={11} /> Secret
        </span>{' '}
        {secretAction?.(value.$secret)}
      </>
    );
  }
  if (isLate(value)) {
    const known = pathsOf(value.bind);
    const isOneSecret =
      known.length === 1 && known.every(([path, part]) => isSecret(part) && value.$later === `\${{ ${path} }}`);
    return (
      <>
        <span className={classes.marker}>
          {isOneSecret ? <KeyRound size={11} /> : <Hourglass size={11} />}{' '}
          {isOneSecret ? 'Secret' : 'Filled in during the run'}
        </span>{' '}
        <TextValue text={value.$later} />
        {known.length > 0 && !isOneSecret && (
          <div className={classes.known}>
            <Entries of={Object.fromEntries(known)} depth={1} />
          </div>
        )}
      </>
    );
  }
  if (hasEntries(value)) return <Entries of={value} depth={depth} />;
  return <span className={classes.literal}>{JSON.stringify(value ?? null)}</span>;
}

/** What a late value reads and is known already, by the names that its text uses: `answers.title`, `item`. */
function pathsOf(bind: Fields): [string, unknown][] {
  return Object.entries(bind).flatMap(([root, value]): [string, unknown][] =>
    isMap(value) && (root === 'steps' || hasEntries(value)) && !isSecret(value) && !isLate(value)
      ? Object.entries(value).map(([name, part]) => [`${root}.${name}`, part])
      : [[root, value]],
  );
}

function hasEntries(value: unknown): value is object {
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}

function standsBelow(value: unknown): boolean {
  if (typeof value === 'string') return value.includes('\n');
  // Late values nest, and each level beside its name would leave the next less width.
  if (isLate(value)) return pathsOf(value.bind).some(([, part]) => !isSecret(part));
  return hasEntries(value) && !isSecret(value);
}

function Entries({ of, depth }: { of: object; depth: number }): ReactNode {
  const [isOpen, setOpen] = useState(depth < FOLD.depth);
  const entries: [string, unknown][] = Object.entries(of);
  if (!isOpen) return <Unfold onClick={() => setOpen(true)}>Show {entries.length} more inside</Unfold>;
  return (
    <Paged items={entries} size={FOLD.entries}>
      {(shown) => (
        <dl className={classes.entries}>
          {shown.map(([key, item]) => {
            const className = standsBelow(item) ? classes.below : undefined;
            return (
              <Fragment key={key}>
                <dt className={className}>{Array.isArray(of) ? `[${key}]` : <Visible text={key} />}</dt>
                <dd className={className}>
                  <Value value={item} depth={depth + 1} />
                </dd>
              </Fragment>
            );
          })}
        </dl>
      )}
    </Paged>
  );
}

function TextValue({ text }: { text: string }): ReactNode {
  const [length, setLength] = useState<number>();
  const start = text.slice(0, FOLD.characters).split('\n', FOLD.lines).join('\n');
  const shown = length === undefined ? start : text.slice(0, length);
  const rest = text.length - shown.length;
  if (rest === 0 && /^https?:\/\/\S+$/i.test(text) && !hasUnseen(text) && URL.canParse(text)) {
    return (
      <Anchor href={text} target="_blank" rel="noreferrer" inherit underline="always">
        {text}
      </Anchor>
    );
  }
  return (
    <>
      <Visible text={rest === 0 && NEEDS_QUOTES.test(text) ? `"${text}"` : shown} multiline />
      {rest > 0 && (
        <Unfold onClick={() => setLength(shown.length + 100_000)}>… {rest.toLocaleString()} more characters</Unfold>
      )}
    </>
  );
}

function Unfold(props: { onClick: () => void; children: ReactNode }): ReactNode {
  return <Anchor component="button" type="button" size="xs" ff="text" fw={500} display="block" py={4} {...props} />;
}
