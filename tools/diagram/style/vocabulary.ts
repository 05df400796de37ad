const COLOURS: Record<string, string> = {
  red: '#e03131',
  orange: '#f76707',
  yellow: '#fcc419',
  gold: '#d4a017',
  green: '#2f9e44',
  lime: '#82c91e',
  teal: '#0c8599',
  cyan: '#22b8cf',
  blue: '#1971c2',
  navy: '#1b2a6b',
  purple: '#7048e8',
  violet: '#9c36b5',
  magenta: '#d6249f',
  pink: '#f783ac',
  brown: '#8b5a2b',
  grey: '#868e96',
  gray: '#868e96',
  black: '#000000',
  white: '#ffffff',
};

/** D2's keys and values, for each kind of part that can have the look. */
export interface Look {
  node?: Record<string, string>;
  arrow?: Record<string, string>;
  direction?: string;
}

const line = (style: Record<string, string>): Look => ({ arrow: style, node: style });
const shape = (name: string): Look => ({ node: { shape: name } });

const LOOKS: [phrases: string, look: Look][] = [
  ['dashed, dash, dashes', line({ 'style.stroke-dash': '5' })],
  ['dotted, dots', line({ 'style.stroke-dash': '2' })],
  ['solid', line({ 'style.stroke-dash': '0' })],
  ['thick, thicker, thicken, heavy', line({ 'style.stroke-width': '4' })],
  ['thin, thinner', line({ 'style.stroke-width': '1' })],
  ['bold, bolder', { arrow: { 'style.stroke-width': '4' }, node: { 'style.bold': 'true', 'style.stroke-width': '4' } }],
  ['italic', line({ 'style.italic': 'true' })],
  ['bigger, larger, big, large', line({ 'style.font-size': '28' })],
  ['smaller, small', line({ 'style.font-size': '12' })],
  ['animated, animate', { arrow: { 'style.animated': 'true' } }],
  ['rounded', { node: { 'style.border-radius': '12' } }],
  ['shadow, shadows', { node: { 'style.shadow': 'true' } }],
  ['round', shape('circle')],
  ...['circle', 'cylinder', 'diamond', 'hexagon', 'oval', 'cloud', 'rectangle', 'square', 'queue', 'person'].map(
    (name): [string, Look] => [`${name}, ${name}s`, shape(name)],
  ),
  ['left to right, horizontal, horizontally, sideways', { direction: 'right' }],
  ['right to left', { direction: 'left' }],
  ['top to bottom, top down, vertical, vertically', { direction: 'down' }],
  ['bottom to top, bottom up', { direction: 'up' }],
];

export const LOOK_BY_PHRASE = new Map(
  LOOKS.flatMap(([phrases, look]) => phrases.split(', ').map((phrase) => [phrase, look] as const)),
);

const ROLES = {
  arrows: 'arrow arrows line lines edge edges connection connections connector connectors link links',
  nodes: 'node nodes box boxes shape shapes everything',
  background: 'background canvas',
  border: 'border borders outline outlines stroke',
  text: 'text label labels font',
  again: 'it its them their that those',
  from: 'from',
  to: 'to into',
  between: 'between',
  /** Words that say nothing of what is to change. */
  filler: `a add all also an and as be can change color colour colored coloured corners could diagram draw each every fill for
    give go have highlight i in instead is lay layout direction let look make me now of ok okay on out paint please pls s set should show
    style switch thank thanks the then this too turn use want with would you actually like more one`,
} as const;
export type Role = keyof typeof ROLES;

export const ROLE_BY_WORD = new Map(
  (Object.keys(ROLES) as Role[]).flatMap((role) => ROLES[role].split(/\s+/).map((word) => [word, role] as const)),
);

/** A colour's name, perhaps after "light" or "dark", or its hex code. */
export function colourOf(phrase: string): string | undefined {
  if (/^#(?:[0-9a-f]{3}){1,2}$/.test(phrase)) return phrase.length === 4 ? phrase.replace(/\w/g, '$&$&') : phrase;
  const [, shade, name = ''] = /^(light|pale|dark|bright)? ?(\w+)$/.exec(phrase) ?? [];
  const colour = Object.hasOwn(COLOURS, name) ? COLOURS[name] : undefined;
  if (!colour || !shade || shade === 'bright') return colour;
  return shade === 'dark' ? mixed(colour, 0, 0.4) : mixed(colour, 255, 0.7);
}

/** Black or white, whichever reads better on it. */
export function inkOn(colour: string): string {
  const [red = 0, green = 0, blue = 0] = channelsOf(colour);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140 ? '#000000' : '#ffffff';
}

/** A part of the way to black (0) or to white (255). */
export function mixed(colour: string, toward: number, part: number): string {
  const channels = channelsOf(colour).map((channel) => Math.round(channel + (toward - channel) * part));
  return `#${Buffer.from(channels).toString('hex')}`;
}

function channelsOf(colour: string): number[] {
  return [...Buffer.from(colour.slice(1), 'hex')];
}
