import { createHash } from 'node:crypto';
import pg from 'pg';
import { prepareValue } from 'pg/lib/utils.js';

export interface Statement {
  text: string;
  values?: readonly unknown[];
}

export interface Answer {
  /** Such as `SELECT` or `UPDATE`. */
  command: string;
  count: number;
  rows: Record<string, unknown>[];
}

/** A statement as one connection knows it. Postgres refuses to run one whose columns have changed. */
interface Prepared {
  name: string;
  columns: { name: string; parse: (text: string) => unknown }[];
  /** Copying this is much quicker than adding each field to a new object. */
  emptyRow: Record<string, null>;
}

/** What one connection has prepared, by text. */
interface Known {
  statements: Map<string, Prepared>;
  /** After a failure, some were never parsed, and a migration may have made others stale. */
  isInDoubt: boolean;
}

/** A connection that reaches this many closes them all, and begins again. */
const MOST_PREPARED = 256;

const knownBy = new WeakMap<pg.ClientBase, Known>();

/**
 * Sends statements in one write, and gets their answers in one read. They run in order, and after one that fails the
 * rest do not. The driver's own pipeline would do neither: it ends each statement with a Sync.
 */
export function sendBatch(
  client: pg.ClientBase,
  statements: readonly Statement[],
  keepsPrepared: boolean,
): Promise<Answer[]> {
  const known = knownBy.get(client) ?? { statements: new Map(), isInDoubt: false };
  knownBy.set(client, known);
  return new Promise((resolve, reject) => {
    client.query(new Batch(statements, keepsPrepared ? known : undefined, resolve, reject));
  });
}

/** The driver calls each `handle…` method with a message from Postgres. */
class Batch implements pg.Submittable {
  private readonly sent: Prepared[] = [];
  private readonly answers: Answer[] = [];
  private rows: Answer['rows'] = [];

  constructor(
    private readonly statements: readonly Statement[],
    private readonly known: Known | undefined,
    private readonly resolve: (answers: Answer[]) => void,
    private readonly reject: (error: unknown) => void,
  ) {}

  submit(connection: pg.Connection): void {
    connection.stream.cork();
    try {
      this.closeIfDue(connection);
      for (const statement of this.statements) this.send(connection, statement);
      connection.sync();
      connection.stream.uncork();
    } catch (error) {
      // A value could not be encoded. Nothing has left yet, and half a batch must not.
      this.handleError(error);
      connection.stream.destroy();
    }
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    const parserOf = pg.types.getTypeParser as (type: number) => (text: string) => unknown;
    this.current.columns = fields.map(({ name, dataTypeID }) => ({ name, parse: parserOf(dataTypeID) }));
    this.current.emptyRow = Object.fromEntries(fields.map(({ name }) => [name, null]));
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    const row: Record<string, unknown> = { ...this.current.emptyRow };
    this.current.columns.forEach(({ name, parse }, at) => {
      const text = fields[at];
      if (typeof text === 'string') row[name] = parse(text);
    });
    this.rows.push(row);
  }

  handleCommandComplete({ text }: { text: string }): void {
    const words = text.split(' ');
    this.answers.push({ command: words[0] ?? '', count: Number(words.at(-1)), rows: this.rows });
    this.rows = [];
  }

  handleReadyForQuery(): void {
    this.resolve(this.answers);
  }

  handleError(error: unknown): void {
    if (this.known) this.known.isInDoubt = true;
    this.reject(error);
  }

  /** The statement that is being answered. */
  private get current(): Prepared {
    return this.sent[this.answers.length] as Prepared;
  }

  private closeIfDue(connection: pg.Connection): void {
    const { known } = this;
    if (!known || (!known.isInDoubt && known.statements.size < MOST_PREPARED)) return;
    for (const { name } of known.statements.values()) connection.close({ type: 'S', name }, true);
    known.statements.clear();
    known.isInDoubt = false;
  }

  private send(connection: pg.Connection, { text, values = [] }: Statement): void {
    const prepared = this.known?.statements.get(text) ?? this.prepare(connection, text);
    connection.bind({ statement: prepared.name, values: values.map((value) => prepareValue(value)) }, true);
    connection.execute({}, true);
    this.sent.push(prepared);
  }

  private prepare(connection: pg.Connection, text: string): Prepared {
    // Behind a pooler, connections share a session. A name that follows from the text cannot run another's statement.
    const name = this.known ? `launchgate_${createHash('sha256').update(text).digest('hex').slice(0, 32)}` : '';
    if (name) connection.close({ type: 'S', name }, true);
    connection.parse({ name, text, types: [] }, true);
    connection.describe({ type: 'S', name }, true);
    const prepared = { name, columns: [], emptyRow: {} };
    this.known?.statements.set(text, prepared);
    return prepared;
  }
}
