import { describe, expect, it } from '@jest/globals';
import { sourceFaults } from '../../tools/diagram/check-source.js';
import { isInert } from '../../tools/diagram/check-svg.js';
import { toD2 } from '../../tools/diagram/graph.js';
import { composeGraph } from '../../tools/diagram/ingest/compose.js';
import { readDescription } from '../../tools/diagram/read/description.js';

const shown = ({ from, to, label, twoWay }) => `${from}${twoWay ? '<>' : '>'}${to}${label ? `:${label}` : ''}`;
const read = (text) => {
  const { form, kind, arrows = [], unread = [] } = readDescription(text);
  return [kind ?? form, ...arrows.map(shown), ...unread.map((left) => `?${left}`)].join(' | ');
};

describe('a description', () => {
  it.each([
    ['web calls api, api reads db', 'architecture | web>api:calls | api>db:reads'],
    ['  Web calls the API.\r\nThe API\u00a0reads from the DB.  ', 'architecture | Web>API:calls | API>DB:reads from'],
    ['Draw a diagram where web calls api and api reads db', 'architecture | web>api:calls | api>db:reads'],
    [
      'can you draw web calls api, which reads db and cache',
      'architecture | web>api:calls | api>db:reads | api>cache:reads',
    ],
    ['web and mobile call the load balancer', 'architecture | web>load balancer:call | mobile>load balancer:call'],
    ['api reads db and sends orders to the queue', 'architecture | api>db:reads | api>queue:sends orders to'],
    ['order store writes to object store', 'architecture | order store>object store:writes to'],
    ['a calls b; b calls c', 'architecture | a>b:calls | b>c:calls'],
    ['web calls api as a sequence diagram', 'sequence | web>api:calls'],
    ['Draw a flowchart: build, then test, then deploy', 'flow | build>test | test>deploy'],
    ['web calls api. It is very fast', 'architecture | web>api:calls | ?It is very fast'],
    ['A -> B: hello, you\nB --> A: GET /users/{id}', 'sequence | A>B:hello, you | B>A:GET /users/{id}'],
    ['architecture diagram\n- a → b: x\n- c <- b: y', 'architecture | a>b:x | b>c:y'],
    ['a->b->c, c <-> d; d => e', 'flow | a>b | b>c | c<>d | d>e'],
    ['build -> test -> deploy', 'flow | build>test | test>deploy'],
    ['web -> db:5432', 'flow | web>db:5432'],
    ['a -> b\nb ->', 'flow | a>b | ?b ->'],
    ['draw the architecture', 'none'],
    ['draw the imports of /srv/shop', 'none'],
    ['show what uses the most memory', 'none'],
  ])('%j', (text, expected) => expect(read(text)).toBe(expected));

  it.each([
    ['a: Alpha\na -> b', 'a: Alpha\na -> b'],
    ['flow: {\n  a -> b\n}', 'flow: {\n  a -> b\n}'],
    ['render this: a.shape: circle', 'a.shape: circle'],
    ['Here you are\n```d2\r\na -> b\r\n```\nthanks', 'a -> b'],
    ['shape: sequence_diagram\na -> b: hi', 'shape: sequence_diagram\na -> b: hi'],
  ])('is D2: %j', (text, source) => expect(readDescription(text)).toEqual({ form: 'd2', source: `${source}\n` }));
});

describe('a graph as D2', () => {
  it('quotes every name and label, and keeps keys apart from keywords and each other', () => {
    const arrows = [
      { from: 'shape', to: 'a.b', label: '"${x}" \\\nicon: y' },
      { from: 'A.B', to: 'a b' },
    ];
    expect(toD2({ arrows }, 'flow').split('\n')).toEqual([
      'direction: down',
      'shape_2: "shape"',
      'a_b: "a.b"',
      'a_b_2: "a b"',
      String.raw`shape_2 -> a_b: "\"\${x}\" \\ icon: y"`,
      'a_b -> a_b_2',
      '',
    ]);
  });

  it('is refused past the limit', () => {
    const arrows = Array.from({ length: 60 }, (_, at) => ({ from: `n${at}`, to: `n${at + 1}` }));
    expect(() => toD2({ arrows }, 'flow')).toThrow('at most 60 nodes');
  });
});

describe('what could run or fetch', () => {
  it.each([
    ['a\n...@other', 'line 2, column 4: imports'],
    ['a: @other', 'line 1, column 4: imports'],
    ['a: {\n\ticon: ./a.png\n}', 'line 2, column 2: icons'],
    ['a.link: ./b', 'line 1, column 3: links'],
    ['a: |md # hi |', 'line 1, column 4: Markdown'],
  ])('is found in %j', (source, fault) => expect(sourceFaults(source)).toEqual([expect.stringContaining(fault)]));

  it('is not found in quotes, comments or names', () => {
    expect(sourceFaults('a: "x.icon: @y |"\n# b.link: c\nuplink: ops@example.com')).toEqual([]);
  });

  it.each([
    '<script></script>',
    '<foreignObject></foreignObject>',
    '<image href="a.png" />',
    '<g onload="x"></g>',
    "<g onload='x'></g>",
    '<g fill="url(a.svg#b)"></g>',
    '<g fill="&#117;rl(a.svg)"></g>',
    '<style>a{}</style>',
    '<style type="text/css"><![CDATA[@import "a.css";]]></style>',
  ])('is found in a picture with %s', (markup) => {
    const around = (inner) => `<svg xmlns="http://www.w3.org/2000/svg"><g mask="url(#m)">${inner}</g></svg>`;
    expect([isInert(around('<text>&lt;b&gt; url(x)</text>')), isInert(around(markup))]).toEqual([true, false]);
  });
});

describe('a Compose file', () => {
  it('gives services, and which needs or names which, but no value', () => {
    const graph = composeGraph(
      'compose.yaml',
      `x-base: &base { depends_on: { cache: { condition: service_started } } }
services:
  web: { depends_on: [api], links: ["api:backend"] }
  api: { <<: *base, environment: { URL: "postgres://app:hunter2@main:5432/web", ROLE: web } }
  jobs: { environment: [QUEUE_HOST=cache] }
  main: { image: "postgres:17" }
  cache:`,
    );
    expect(graph.arrows.map(shown)).toEqual(['web>api', 'api>cache', 'api>main', 'jobs>cache']);
    expect(toD2(graph, 'architecture')).toContain('main: "main" {shape: cylinder}');
  });

  it('is refused with a position, and without its text', () => {
    expect(() => composeGraph('compose.yaml', 'services:\n  a: [hunter2\n b: 1')).toThrow(
      /^compose\.yaml:3:\d+: this is not valid YAML\.$/,
    );
  });
});
