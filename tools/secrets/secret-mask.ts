import { findSecrets } from './find-secrets.js';

export const MASKED = '[secret]';

/** Keeps the secrets that one job has met out of everything that it says. */
export class SecretMask {
  private readonly values = new Set<string>();

  add(values: Iterable<string>): void {
    for (const value of values) if (value.length >= 6) this.values.add(value);
  }

  async learn(text: string, fileName?: string): Promise<void> {
    this.add((await findSecrets(text, fileName)).flatMap(({ values }) => values));
  }

  /** Hides what has been learnt, the longest first. */
  hide(text: string): string {
    const present = [...this.values].filter((value) => text.includes(value)).sort((a, b) => b.length - a.length);
    return present.reduce((masked, value) => masked.replaceAll(value, MASKED), text);
  }

  async clean(text: string): Promise<string> {
    await this.learn(text);
    return this.hide(text);
  }
}
