/** A folder of src/ imports only folders of a lower layer. */
const LAYERS = [
  ['domain', 'client'],
  ['platform', 'mcp-server'],
  ['plans', 'catalog', 'registry', 'model', 'access'],
  ['calls', 'memory'],
  ['planner'],
  ['intake', 'approvals', 'runs', 'audit', 'capsule-tests'],
  ['sessions', 'schedules'],
  ['app'],
  ['cli'],
];

const inSrc = (folders) => `^src/(${folders.join('|')})/`;
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

const layering = LAYERS.flatMap((layer, index) =>
  layer.map((folder) =>
    rule(
      `${folder}-imports-only-lower-layers`,
      { path: inSrc([folder]) },
      { path: '^src/', pathNot: inSrc([folder, ...LAYERS.slice(0, index).flat()]) },
    ),
  ),
);

export default {
  forbidden: [
    ...layering,
    rule('every-folder-has-a-layer', { path: '^src/', pathNot: inSrc(LAYERS.flat()) }, {}),
    rule('no-cycles', {}, { circular: true }),
    rule('every-import-resolves', {}, { couldNotResolve: true }),
    rule(
      'only-declared-dependencies',
      {},
      { dependencyTypes: ['npm-no-pkg', 'npm-dev'], dependencyTypesNot: ['type-only'] },
    ),
    rule('domain-does-no-io', { path: '^src/domain/' }, { dependencyTypes: ['core'], pathNot: '^(node:)?crypto$' }),
    rule(
      'domain-has-no-framework',
      { path: '^src/domain/' },
      { path: 'node_modules/(@nestjs|@temporalio|@modelcontextprotocol|typeorm|pg)/' },
    ),
    rule(
      'only-app-wires-tools',
      { path: '^src/', pathNot: inSrc(['app', 'cli']) },
      { path: '^(tools|activities|workflows|migrations)/' },
    ),
    rule('the-mcp-server-is-only-a-client', { path: inSrc(['mcp-server']) }, { path: inSrc(['domain']) }),
    rule('the-client-runs-in-browsers', { path: inSrc(['client']) }, { dependencyTypes: ['core'] }),
    rule(
      'the-service-is-not-its-own-client',
      { path: '^src/', pathNot: inSrc(['client', 'mcp-server', 'app', 'cli']) },
      { path: inSrc(['client', 'mcp-server']) },
    ),
    rule('tools-know-no-core', { path: '^tools/' }, { path: '^src/', pathNot: '^src/platform/host/' }),
    rule(
      'only-the-registry-is-an-mcp-client',
      { pathNot: '^src/registry/' },
      { path: 'node_modules/@modelcontextprotocol/client/' },
    ),
    rule(
      'the-workflow-imports-only-temporal-and-types',
      { path: '^workflows/' },
      {
        pathNot: '^workflows/|@temporalio/workflow/|^src/domain/(markdown|run/messages)',
        dependencyTypesNot: ['type-only'],
      },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
};
