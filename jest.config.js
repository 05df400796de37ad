const typescript = {
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2023',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
        },
      },
    ],
  },
};

const project = (name, more = {}) => ({ ...typescript, displayName: name, roots: [`<rootDir>/test/${name}`], ...more });

const integration = {
  globalSetup: '<rootDir>/test/support/start-servers.js',
  globalTeardown: '<rootDir>/test/support/stop-servers.js',
};

export default {
  testTimeout: 240_000,
  // One more than two cores can keep busy, because many tests wait on real timers.
  maxWorkers: 3,
  testSequencer: '<rootDir>/test/support/longest-first.js',
  projects: [project('unit'), project('host'), project('integration', integration)],
};
