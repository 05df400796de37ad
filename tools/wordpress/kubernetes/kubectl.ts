import { z } from 'zod';
import { inherited, SIGN_IN_VARIABLES } from '../../../src/platform/host/child-environment.js';
import { runProgram } from '../../../src/platform/host/run-program.js';
import type { Cluster } from '../settings.js';

const Metadata = z.looseObject({
  name: z.string(),
  namespace: z.string().optional(),
  uid: z.string(),
  generation: z.int().default(0),
  deletionTimestamp: z.string().optional(),
  labels: z.record(z.string(), z.string()).default({}),
  annotations: z.record(z.string(), z.string()).default({}),
});
const Stored = z.looseObject({ apiVersion: z.string(), kind: z.string(), metadata: Metadata });
export type Stored = z.infer<typeof Stored>;

const REQUEST_TIMEOUT = '20s';
const TIMEOUT_MS = 90_000;

/**
 * One namespace of the operator's cluster. kubectl knows every way of logging in that a kubeconfig can name. Objects
 * travel as JSON on its standard input, so no secret and nobody's text is ever an argument.
 */
export class Kubectl {
  constructor(
    private readonly cluster: Cluster,
    readonly namespace: string,
    private readonly cacheFolder: string,
  ) {}

  in(namespace: string): Kubectl {
    return new Kubectl(this.cluster, namespace, this.cacheFolder);
  }

  /** Throws unless the cluster answers with it. */
  async read<T>(path: string, shape: z.ZodType<T>): Promise<T> {
    return shape.parse(JSON.parse(await this.run(['get', `--raw=${path}`])));
  }

  /** `what` is as for "kubectl get". What does not exist is left out. */
  async get(...what: string[]): Promise<Stored[]> {
    return z.array(Stored).parse(objectsIn(await this.run(['get', ...what, '--ignore-not-found', '--output=json'])));
  }

  /** For reviews, which the cluster answers and does not store. */
  async ask<T>(reviews: object[], shape: z.ZodType<T>): Promise<T[]> {
    // kubectl prints one document for each, and YAML has a mark between them.
    const printed = await this.run(['create', '--filename=-', '--validate=false', '--output=yaml'], reviews);
    const { parseAllDocuments } = await import('yaml');
    return parseAllDocuments(printed).map((document) => shape.parse(document.toJS()));
  }

  /** Never by force: a field that someone else has set since is a conflict, and stays theirs. */
  async apply(objects: object[], { dryRun = false } = {}): Promise<void> {
    const options = ['--server-side', '--field-manager=launchgate', '--validate=strict'];
    await this.run(['apply', ...options, ...(dryRun ? ['--dry-run=server'] : []), '--filename=-'], objects);
  }

  /** This very object, and not one that has taken its name since. */
  async delete({ apiVersion, metadata: { name, uid } }: Stored, resource: string): Promise<void> {
    const group = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
    const options = {
      apiVersion: 'v1',
      kind: 'DeleteOptions',
      preconditions: { uid },
      propagationPolicy: 'Background',
    };
    await this.run(['delete', `--raw=${group}/namespaces/${this.namespace}/${resource}/${name}`, '-f', '-'], [options]);
  }

  private async run(args: string[], input: object[] = []): Promise<string> {
    const { kubectl, kubeconfig, context } = this.cluster;
    const where = [`--kubeconfig=${kubeconfig}`, `--context=${context}`, `--namespace=${this.namespace}`];
    const how = [`--cache-dir=${this.cacheFolder}`, `--request-timeout=${REQUEST_TIMEOUT}`];
    try {
      return await runProgram(kubectl, [...args, ...where, ...how], {
        // Not as one List, which kubectl would validate by itself instead of leaving that to the server.
        input: input.map((each) => JSON.stringify(each)).join('\n'),
        // KUBERC holds a person's aliases and default flags.
        env: { ...inherited(['KUBE*', ...SIGN_IN_VARIABLES]), KUBERC: 'off' },
        timeoutMs: TIMEOUT_MS,
      });
    } catch (error) {
      const [first = '', ...said] = (error as Error).message.split('\n');
      const reason = first.startsWith('Cannot run')
        ? `${kubectl} cannot be run. Install kubectl, or give its path as "kubernetes.kubectl".`
        : `kubectl ${args[0]} failed: ${said.join('\n').trim() || 'no answer in time'}`;
      throw new Error(reason, { cause: error });
    }
  }
}

function objectsIn(printed: string): unknown[] {
  if (printed.trim() === '') return [];
  const parsed = JSON.parse(printed) as { items?: unknown[] };
  return parsed.items ?? [parsed];
}
