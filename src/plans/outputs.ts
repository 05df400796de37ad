/** SQL over `project_plans AS plan`: one of its outputs, as json. Postgres cannot look into JSON that holds a NUL. */
export function outputOf(name: string): string {
  return String.raw`(replace(plan.outputs::text, '\u0000', '\ufffd')::json -> ${name})`;
}
