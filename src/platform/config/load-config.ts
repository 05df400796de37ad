import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { checkShape, type Fault } from '../../domain/faults.js';
import { Budget } from '../../domain/gate/budget.js';
import { isObject, mapValues, own, type Json, type Path } from '../../domain/json.js';
import { formatFault, type YamlFile } from '../../domain/yaml-file.js';
import { readYaml } from '../read-yaml.js';
import { ConfigFile, TenantConfig } from './schema.js';
import { MissingVariable, Variables } from './variables.js';

const USUAL_NAMES = ['launchgate.yaml', 'launchgate.yml', 'launchgate.json'];
const UNLISTED_TENANT = TenantConfig.parse({});
/** Their variables are credentials: read on connecting, and no reason not to start. */
const FILLED_LATER = new Set(['mcpServers']);

export class Config {
  /** The most steps in a plan that the planner composes. */
  readonly plannerMaxSteps: number;
  private readonly defaultBudget: Budget;

  constructor(
    readonly file: ConfigFile,
    /** Where relative paths start. */
    readonly folder: string,
    private readonly env: NodeJS.ProcessEnv,
    private readonly source?: YamlFile,
  ) {
    const { AGENT_BUDGET_CEILING: ceiling, AGENT_BUDGET_POLICY: policy } = env;
    const budget = Budget.safeParse({
      ...(ceiling && { cost: Number(ceiling) }),
      ...(policy && { policy: policy.trim().toLowerCase() }),
    });
    if (!budget.success)
      throw new Error('AGENT_BUDGET_CEILING must be a number, 0 or more, and AGENT_BUDGET_POLICY "warn" or "block"');
    this.defaultBudget = budget.data;
    this.plannerMaxSteps = Number(env.PLANNER_MAX_STEPS || 10);
    if (!Number.isInteger(this.plannerMaxSteps) || this.plannerMaxSteps < 0)
      throw new Error('PLANNER_MAX_STEPS must be a whole number, 0 or more');
  }

  get capsuleFolders(): string[] {
    return this.file.capsules.map((folder) => resolve(this.folder, folder));
  }

  repositoryFolders(tenant: string): string[] {
    return (this.tenant(tenant).repositories ?? this.file.repositories).map((folder) => resolve(this.folder, folder));
  }

  tenant(name: string): TenantConfig {
    const tenant = own(this.file.tenants, name) ?? UNLISTED_TENANT;
    return { ...tenant, budget: { ...this.defaultBudget, ...tenant.budget } };
  }

  /** With its file, line and column. */
  describe(fault: Fault): string {
    return this.source ? formatFault(this.source.locate(fault)) : fault.message;
  }

  variables(): Variables {
    return new Variables(this.env, this.folder);
  }
}

/** The first of these folders' configuration files. */
export function findConfig(...folders: string[]): string | undefined {
  return folders.flatMap((folder) => USUAL_NAMES.map((name) => join(folder, name))).find((file) => existsSync(file));
}

/** With no file named, reads `launchgate.yaml` from the current folder if it is there. `only` names the keys to read. */
export function loadConfig(named: string | undefined, env: NodeJS.ProcessEnv, only?: readonly string[]): Config {
  const file = named ?? findConfig('.');
  if (file === undefined) return new Config(ConfigFile.parse({}), process.cwd(), env);

  const source = readYaml(file);
  if (source.faults.length > 0) throw new Error(source.faults.map(formatFault).join('\n'));
  const folder = dirname(resolve(file));
  const faults: Fault[] = [];
  const whole = source.withTextsAt(takesText) ?? {};
  const written =
    only && isObject(whole) ? Object.fromEntries(Object.entries(whole).filter(([key]) => only.includes(key))) : whole;
  const checked = checkShape(ConfigFile, filled(written, [], new Variables(env, folder), faults));
  faults.push(...(checked.faults ?? []));
  if (checked.value && faults.length === 0) return new Config(checked.value, folder, env, source);
  throw new Error(faults.map((fault) => formatFault(source.locate(fault))).join('\n'));
}

/** A process and a header take text, and an answer is read by its question's type. */
function takesText(path: Path): boolean {
  const key = String(path.at(-1));
  if (path[0] === 'mcpServers') return path.length === 3 && ['args', 'env', 'headers'].includes(key);
  if (path[0] === 'tenants' && path[2] === 'schedules') return path.length === 5 && key === 'answers';
  return (
    path[0] === 'tenants' && key === 'defaults' && (path.length === 3 || (path.length === 5 && path[2] === 'personas'))
  );
}

function filled(value: Json, path: Path, variables: Variables, faults: Fault[]): Json {
  if (FILLED_LATER.has(String(path[0]))) return value;
  if (Array.isArray(value)) return value.map((item, index) => filled(item, [...path, index], variables, faults));
  if (isObject(value)) return mapValues(value, (item, key) => filled(item, [...path, key], variables, faults));
  try {
    return typeof value === 'string' ? variables.fill(value) : value;
  } catch (error) {
    if (!(error instanceof MissingVariable)) throw error;
    faults.push({ path, message: error.message });
    return value;
  }
}
