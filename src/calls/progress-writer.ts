import { NO_PROGRESS, withNotice, type Progress, type ProgressNotice } from '../domain/run/progress.js';

const EVERY_MS = 500;

/** Stores a call's progress: the first notice at once, then at most twice a second, and never two writes at a time. */
export class ProgressWriter {
  private latest = NO_PROGRESS;
  private stored = NO_PROGRESS;
  private writing?: Promise<void>;
  private pause?: NodeJS.Timeout;
  private isClosed = false;

  /** `store` must not reject. */
  constructor(private readonly store: (progress: Progress) => Promise<void>) {}

  readonly add = (notice: ProgressNotice): void => {
    this.latest = withNotice(this.latest, notice);
    if (!this.writing) this.write();
  };

  /** Stores the last lines, which may say why the call failed. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.writing;
    clearTimeout(this.pause);
    if (this.stored !== this.latest) await this.store((this.stored = this.latest));
  }

  private write(): void {
    this.writing = undefined;
    if (this.isClosed || this.stored === this.latest) return;
    this.writing = this.store((this.stored = this.latest)).then(() => {
      this.pause = setTimeout(() => this.write(), EVERY_MS);
    });
  }
}
