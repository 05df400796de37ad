const MIB = 1024 * 1024;

export const LIMITS = {
  requestBytes: MIB,
  jsonDepth: 64,
  promptCharacters: 20_000,
  capsuleBytes: MIB,
  steps: 5000,
  lookups: 100,
  lookupResultBytes: MIB,
  skeletonEntries: 1000,
  skeletonBytes: MIB,
  manifestBytes: 16 * MIB,
  resultFiles: 1000,
  resultBytes: 8 * MIB,
  pageSize: 1000,
  patternCharacters: 1000,
  expressionCharacters: 10_000,
} as const;
