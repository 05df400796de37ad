export interface Finding {
  check: string;
  /** Fails the check. */
  fault?: string | undefined;
  /** Is reported, and fails nothing. With neither, the check passed. */
  warning?: string | undefined;
}
