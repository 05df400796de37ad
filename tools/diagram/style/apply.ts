import { counted } from '../../plain-text.js';
import type { Parts, Picture } from '../engine.js';
import { namesOf } from '../wording.js';
import type { Targets, Wish } from './read-instruction.js';
import { inkOn, mixed, type Look } from './vocabulary.js';

/** Styling is D2 too: a line for each setting, below this one. What is above it is never touched. */
const MARK = '\n# Styling\n';

export function withoutStyling(source: string): string {
  const at = source.lastIndexOf(MARK);
  return at < 0 ? source : source.slice(0, at);
}

export function restyled(
  { source, parts }: Picture,
  wishes: readonly Wish[],
): { source: string; summary: string; focus: Targets | null } {
  const base = withoutStyling(source);
  let lines = source
    .slice(base.length + MARK.length)
    .split('\n')
    .filter(Boolean);
  for (const wish of wishes) {
    for (const token of wish.looks) {
      const settings = settingsOf(token.is === 'look' ? token.look : painted(token.colour, wish), wish, base);
      if (settings.length === 0)
        throw new Error(`"${token.text}" does not apply to ${described(wish.targets, parts)}.`);
      for (const [key, value] of settings)
        lines = [...lines.filter((line) => !line.startsWith(`${key}: `)), `${key}: ${value}`];
    }
  }
  const done = wishes.map(({ targets, looks, aspect }) => {
    const isLayout = looks.every((token) => token.is === 'look' && token.look.direction);
    const what = isLayout ? 'the layout' : `${aspect ? `the ${aspect} of ` : ''}${described(targets, parts)}`;
    return `${what} ${looks.map(({ text }) => text).join(' and ')}`;
  });
  return {
    source: `${base}${MARK}${lines.join('\n')}\n`,
    summary: `Made ${done.join(', and ')}.`,
    focus: wishes.at(-1)?.targets ?? null,
  };
}

/** The lines that one version has and the other has not. Styling never moves a line in a way that matters. */
export function diffOf(before: string, after: string): string {
  const [old, fresh] = [new Set(before.split('\n')), new Set(after.split('\n'))];
  const only = (sign: string, lines: Set<string>, others: Set<string>): string[] =>
    [...lines].flatMap((line) => (others.has(line) ? [] : [`${sign}${line}\n`]));
  return [...only('-', old, fresh), ...only('+', fresh, old)].join('');
}

/** A fill brings a border and an ink that go with it, so that the label can still be read. */
function painted(colour: string, { aspect }: Wish): Look & { background?: string } {
  const [stroke, ink] = [{ 'style.stroke': `"${colour}"` }, { 'style.font-color': `"${colour}"` }];
  if (aspect) return aspect === 'text' ? { node: ink, arrow: ink } : { node: stroke, arrow: stroke };
  const node = {
    'style.fill': `"${colour}"`,
    'style.stroke': `"${mixed(colour, 0, 0.35)}"`,
    'style.font-color': `"${inkOn(colour)}"`,
  };
  return { node, arrow: stroke, background: `"${colour}"` };
}

function settingsOf(look: ReturnType<typeof painted>, { targets }: Wish, base: string): [string, string][] {
  if (look.direction) {
    if (/^shape: *sequence_diagram/m.test(base)) throw new Error('A sequence diagram always runs from top to bottom.');
    return [['direction', look.direction]];
  }
  if (targets.background) return look.background ? [['style.fill', look.background]] : [];
  const each = (keys: readonly string[], style: Record<string, string> = {}): [string, string][] =>
    keys.flatMap((key) => Object.entries(style).map(([name, value]): [string, string] => [`${key}.${name}`, value]));
  return [...each(targets.nodes, look.node), ...each(targets.arrows, look.arrow)];
}

function described({ nodes, arrows, background }: Targets, parts: Parts): string {
  const named = parts.nodes.filter(({ key }) => nodes.includes(key));
  const phrases = [
    named.length > 1 && named.length === parts.nodes.length ? 'all nodes' : namesOf(named),
    arrows.length > 0 && (arrows.length === parts.arrows.length ? 'all arrows' : counted(arrows.length, 'arrow')),
    background && 'the background',
  ];
  return phrases.filter(Boolean).join(' and ') || 'this diagram';
}
