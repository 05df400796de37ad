import { Mask } from '../domain/run/mask.js';

/** A value this short is a port or a flag, not a credential. */
const SHORTEST_CREDENTIAL = 8;
/** An older access token has long expired. */
const MOST_TOKENS = 4;

const SECRET_NAME =
  /token|secret|passw|passphrase|credential|cookie|bearer|authorization|(key|headers)$|(^|[^a-z])(pat|pass|pwd|auth|sig|jwt)$/i;
/** `TOKEN_FILE` says where a secret is, and `PROJECT_KEY` is none. */
const PLAIN_NAME = /(file|path|dir|url|uri|endpoint|[^a-z]id|(project|space|public|issue)[_-]?key)$/i;

/** What must not be repeated of one connection's settings. */
export class Credentials {
  private readonly certain = new Set<string>();
  private readonly possible = new Set<string>();
  private tokens: string[] = [];
  private masks?: { results: Mask; errors: Mask };

  /** `declared`: the names that the operator says hold credentials, beside those whose name tells. */
  constructor(private readonly declared: readonly string[] = []) {}

  /** For results. Only what is certainly a credential: later steps read them, and a masked folder would mislead those. */
  get resultMask(): Mask {
    return this.built().results;
  }

  /** For errors: whatever may be a credential. */
  get errorMask(): Mask {
    return this.built().errors;
  }

  add(credential: string): void {
    this.certain.add(credential.replace(/^(Bearer|Basic|Token) +/i, ''));
    this.masks = undefined;
  }

  addToken(token: string): void {
    if (this.tokens.includes(token)) return;
    this.tokens = [...this.tokens, token].slice(-MOST_TOKENS);
    this.masks = undefined;
  }

  /** A variable, a header or a parameter, which is a credential if its name says so. */
  addNamed(name: string, value: string): void {
    if (this.isSecret(name)) this.add(value);
    this.possible.add(value);
    this.addAddress(value);
    this.masks = undefined;
  }

  addAddress(address: string): void {
    if (!URL.canParse(address)) return;
    const { password, searchParams } = new URL(address);
    this.add(password);
    this.add(new URLSearchParams(`p=${password.replaceAll('+', '%2B')}`).get('p') ?? '');
    for (const [name, value] of searchParams) this.addNamed(name, value);
  }

  /** `--api-key VALUE`, `API_KEY=VALUE`, `Authorization: VALUE` and addresses. */
  addArguments(args: readonly string[]): void {
    for (const [index, arg] of args.entries()) {
      const [, name = '', value = ''] = /^([\w-]+)(?:=|: *)(.+)$/s.exec(arg) ?? [];
      const flag = args[index - 1] ?? '';
      if (this.isSecret(name)) this.add(value);
      if (/^-[\w-]+$/.test(flag) && !arg.startsWith('-') && this.isSecret(flag)) this.add(arg);
      for (const address of [arg, value]) this.addAddress(address);
    }
  }

  private isSecret(name: string): boolean {
    return this.declared.includes(name) || (SECRET_NAME.test(name) && !PLAIN_NAME.test(name));
  }

  private built(): { results: Mask; errors: Mask } {
    const maskOf = (values: string[]): Mask => new Mask(values.filter(({ length }) => length >= SHORTEST_CREDENTIAL));
    const certain = (): string[] => [...this.certain, ...this.tokens];
    return (this.masks ??= { results: maskOf(certain()), errors: maskOf([...certain(), ...this.possible]) });
  }
}
