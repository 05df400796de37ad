export const KINDS = ['flow', 'architecture', 'sequence'] as const;
export type Kind = (typeof KINDS)[number];

const MOST_NODES = 60;
const MOST_ARROWS = 120;

export interface Arrow {
  from: string;
  to: string;
  label?: string;
  twoWay?: boolean;
}

interface Node {
  name: string;
  /** What it is, where its name does not say: a container's image. */
  like?: string;
}

/** What is to be drawn. Nodes are known by their names, in any letter case. */
export interface Graph {
  /** Beside those that the arrows name. */
  nodes?: Node[];
  arrows: Arrow[];
}

const SHAPES: Record<Kind, [shape: string, names: RegExp][]> = {
  architecture: [
    ['cylinder', /\b(db|database|postgres(ql)?|mysql|mariadb|mongo(db)?|redis|cache|sqlite|warehouse|storage)\b/i],
    ['queue', /\b(queue|kafka|rabbitmq|nats|sqs|broker|topic|bus)\b/i],
    ['person', /^(user|customer|admin|operator|visitor|developer)s?$/i],
  ],
  flow: [
    ['diamond', /\?$/],
    ['oval', /^(start|begin|end|done|stop|finish)$/i],
  ],
  sequence: [],
};

/** D2 reads these keys as its own. */
const RESERVED = new Set(
  `label shape icon constraint tooltip link near width height direction top left class classes vars style layers scenarios
   steps opacity stroke fill shadow multiple font bold italic underline animated filled 3d null suspend unsuspend`.split(
    /\s+/,
  ),
);

export function assertFits({ nodes = 0, arrows }: { nodes?: number; arrows: number }): void {
  if (nodes > MOST_NODES || arrows > MOST_ARROWS)
    throw new Error(`A diagram may have at most ${MOST_NODES} nodes and ${MOST_ARROWS} arrows. Split it.`);
}

/** The graph as D2. A name or a label is only ever inside quotes. */
export function toD2({ nodes = [], arrows }: Graph, kind: Kind): string {
  const all: Node[] = [...nodes, ...arrows.flatMap(({ from, to }) => [{ name: from }, { name: to }])];
  assertFits({ nodes: new Set(all.map(({ name }) => name.toLowerCase())).size, arrows: arrows.length });
  const keys = new Map<string, string>();
  const lines = [kind === 'sequence' ? 'shape: sequence_diagram' : `direction: ${kind === 'flow' ? 'down' : 'right'}`];
  for (const { name, like = name } of all) {
    if (keys.has(name.toLowerCase())) continue;
    const key = freshKey(name, new Set(keys.values()));
    keys.set(name.toLowerCase(), key);
    const [shape] = SHAPES[kind].find(([, names]) => [name, like].some((each) => names.test(each))) ?? [];
    lines.push(`${key}: ${quoted(name)}${shape ? ` {shape: ${shape}}` : ''}`);
  }
  for (const { from, to, label, twoWay } of arrows) {
    const [source, target] = [from, to].map((name) => keys.get(name.toLowerCase()));
    lines.push(`${source} ${twoWay ? '<->' : '->'} ${target}${label ? `: ${quoted(label)}` : ''}`);
  }
  return `${lines.join('\n')}\n`;
}

function freshKey(name: string, taken: ReadonlySet<string>): string {
  const stem = (name.toLowerCase().match(/[a-z0-9]+/g) ?? ['node']).join('_').slice(0, 40);
  let key = stem;
  for (let number = 2; taken.has(key) || RESERVED.has(key); number++) key = `${stem}_${number}`;
  return key;
}

function quoted(text: string): string {
  return `"${text.replace(/[\p{Cc}\ufffe\uffff]/gu, ' ').replace(/["\\$]/g, '\\$&')}"`;
}
