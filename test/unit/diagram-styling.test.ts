import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { CapsuleRanker } from '../../src/planner/rank-capsules.js';
import { diffOf, restyled } from '../../tools/diagram/style/apply.js';
import { moveIn, readInstruction } from '../../tools/diagram/style/read-instruction.js';
import { capsuleOf } from '../support/capsules.js';

const node = (key, label = key, shape = 'rectangle') => ({ key, label, shape });
const arrow = (from, to) => ({ key: `(${from} -> ${to})[0]`, from, to, label: '' });
const parts = {
  nodes: [node('web'), node('api', 'API gateway'), node('db', 'db', 'cylinder'), node('queue')],
  arrows: [arrow('web', 'api'), arrow('api', 'db'), arrow('api', 'queue')],
};
const style = (instruction, source = 'base\n', focus = null) =>
  restyled({ source, parts }, readInstruction(instruction, parts, focus));

const STYLINGS = [
  ['make the db red', 'db red'],
  ['Make the DB red!', 'db red'],
  ['can you colour the database light blue please?', 'db light blue'],
  ["turn the db's border #f00", 'the border of db #f00'],
  ['db should be green', 'db green'],
  ['paint the gateway orange', 'API gateway orange'],
  ['make web and queue blue, db red and bold', 'web, queue blue, and db red, and db bold'],
  ['use purple for the queeue', 'queue purple'],
  ['make the db a queue', 'db queue'],
  ['make everything grey', 'all nodes grey'],
  ['black background', 'the background black'],
  ['dashed arrows', 'all arrows dashed'],
  ['use dotted lines instead', 'all arrows dotted'],
  ['make the arrow from api to db thicker', '1 arrow thicker'],
  ['make web -> api dashed', '1 arrow dashed'],
  ['make the arrows from the api red', '2 arrows red'],
  ['make it top to bottom', 'the layout top to bottom'],
];
const MOVES = [
  ...['undo that', 'Undo.', 'oops, undo the last change', 'go back', 'change it back', 'revert that please'].map(
    (text) => [text, 'undo'],
  ),
  ['redo', 'redo'],
  ['remove all styling', 'reset'],
];

const RESHAPINGS = ['add a cache node', 'add a queue node', 'please remove the db node', 'add redis to the diagram'];

describe('a styling instruction', () => {
  it.each(STYLINGS)('%j', (text, done) => expect(style(text).summary).toBe(`Made ${done}.`));
  it.each(MOVES)('%j is a move', (text, move) => expect(moveIn(text)).toBe(move));
  it.each(['undo the red', 'undo twice', 'do not undo that'])('%j is no move', (text) =>
    expect(moveIn(text)).toBeUndefined(),
  );

  it.each(RESHAPINGS)('%j is told what styling can do', (text) =>
    expect(() => style(text)).toThrow('Styling changes colours, lines, shapes and direction. To add'),
  );

  it('adds lines below the drawing, and a later one replaces them', () => {
    const red = style('make the db red');
    expect(red.source).toBe(
      'base\n\n# Styling\ndb.style.fill: "#e03131"\ndb.style.stroke: "#922020"\ndb.style.font-color: "#ffffff"\n',
    );
    expect(diffOf(red.source, style('make its border blue', red.source, red.focus).source)).toBe(
      '-db.style.stroke: "#922020"\n+db.style.stroke: "#1971c2"\n',
    );
  });

  it.each([
    ['make the cache red', /"cache" is neither .* The nodes are: web, API gateway, db, queue\./],
    ['make everything but the db red', /"but" is neither/],
    ['make the db', /does not say how/],
    ['make the arrow from db to web red', /no such arrow\. It has: web -> API gateway/],
    ['make the arrows round', /"round" does not apply to all arrows/],
  ])('%j is refused', (text, message) => expect(() => style(text)).toThrow(message));
});

describe('the planner', () => {
  const entries = ['capsules/diagram_v1', 'capsules/diagram_style_v1', 'bench/eval/capsules/database_create']
    .map((file) => capsuleOf(readFileSync(`${file}.yaml`, 'utf8')))
    .map((capsule) => ({ capsule }));
  const ranker = new CapsuleRanker(entries.map(({ capsule }) => capsule));
  const chosen = (prompt) => ranker.rank(prompt, entries).chosen?.capsule.id;

  it.each([...[...STYLINGS, ...MOVES].map(([text]) => text), ...RESHAPINGS])('sends %j to styling', (text) =>
    expect(chosen(text)).toBe('diagram_style_v1'),
  );

  it.each([
    'web calls api, api reads db',
    'The load balancer routes to web. Web talks to the database.',
    'web and mobile call the api',
    'client -> server: hello\nserver -> client: hi',
    'blue -> green',
    'load balancer -> web app\nweb app -> db',
    'web calls api',
    'a: Alpha\na -> b',
    '# Shop\ndirection: right\na -> b',
    'a -> b: turn red',
    'shape: sequence_diagram\na -> b',
    'cloud: {\n  a\n}',
    'draw the architecture',
    'can you make me a sequence diagram of the login?',
    'diagram /srv/shop',
    'show the imports of ./shop',
  ])('sends %j to drawing', (text) => expect(chosen(text)).toBe('diagram_v1'));

  it.each(['Rename billing -> invoices', 'Draw up an offer', 'Ana uses Figma', 'Apply this:\nitems.map(x => x.id)'])(
    'does not take %j for a diagram',
    (text) => expect(chosen(text)).toBeUndefined(),
  );

  it.each([
    'billing uses postgres, so create a database for it',
    'Create a postgres database for the diagram editor',
    'Create a postgres database called green',
  ])('leaves %j to the capsule that it is for', (text) => expect(chosen(text)).toBe('database_create'));
});
