/** A pinned call, as the compiler would write it. */
export const call = (tool, more = {}) => ({
  ...{ tool, args: {}, tool_hash: `hash of ${tool}`, effect: 'write', effect_declared: true },
  ...{ repeatable: false, unattended: false, cost: 0, tokens: 0 },
  ...more,
});

export const manifestStep = (id, tool, more = {}) => ({
  ...{ id: `main.${id}`, module: 'main', title: id, depends_on: [], timeout_ms: 1000 },
  ...{ retry: { attempts: 1, backoff_ms: 0 }, on_failure: 'pause' },
  ...call(tool, more),
});

export const manifestOf = (steps, more = {}) => ({
  ...{ format: 1, plan_id: 'p', run: 1, action: 'launch', capsule: 'report', answers: {}, policy_hash: 'policy' },
  ...{ modules: [], steps, joins: [], skipped: [], outputs: {}, changes: { run: [], keep: [], undo: [], left: [] } },
  ...more,
});
