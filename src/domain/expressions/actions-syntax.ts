/** The contexts of GitHub Actions, Gitea and Forgejo that no capsule has. `vars` and `steps` are both sides'. */
const CONTEXTS = 'github gitea forge forgejo env secrets inputs matrix strategy needs job jobs runner';
const FUNCTIONS =
  'always cancelled failure success hashfiles contains startswith endswith format join tojson fromjson case';
const NAMES = new Set(`${CONTEXTS} ${FUNCTIONS} true false null`.split(' '));

/** A name that is not a field of something else, with the two fields after it. */
const NAME = /(?<![\w.-])([a-z_][\w-]*)(?:\.([\w*-]+)(?:\.([\w-]+))?)?/gi;

/** Whether the text between `${{` and `}}` names only what an Actions runner provides. */
export function isActionsExpression(source: string, capsuleVars: readonly string[]): boolean {
  return [...source.replace(/'[^']*'/g, "''").matchAll(NAME)].every(([, root = '', name, field]) => {
    if (root === 'vars') return name === undefined || (name === name.toUpperCase() && !capsuleVars.includes(name));
    if (root === 'steps') return name === undefined || /^(outputs|outcome|conclusion)$/.test(field ?? '');
    return NAMES.has(root.toLowerCase());
  });
}
