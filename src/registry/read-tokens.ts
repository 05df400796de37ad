/** A count of model tokens in the `_meta` of a tool or of its reply. */
export function tokensIn(meta: Record<string, unknown> = {}): number | undefined {
  const tokens = meta['launchgate/tokens'];
  return typeof tokens === 'number' && Number.isSafeInteger(tokens) && tokens >= 0 ? tokens : undefined;
}
