import { SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import { messageOf } from '../domain/refusal.js';

/** What went wrong, without the wrappers that say only "fetch failed" or "the probe failed". */
export function rootOf(error: unknown): unknown {
  const isWrapper =
    error instanceof TypeError || (error instanceof SdkError && error.code === SdkErrorCode.EraNegotiationFailed);
  return isWrapper && error.cause ? rootOf(error.cause) : error;
}

export function explain(error: unknown): string {
  const root = rootOf(error);
  if (!(root instanceof SdkHttpError)) return messageOf(root);
  return `it answered HTTP ${root.status}: ${root.message.replace(/^Error POSTing to endpoint: /, '')}`;
}
