/** UTF-16 with its byte-order mark, or else text in `charset`. Undefined for anything else. */
export function decodeText(bytes: Buffer, charset = 'utf-8'): string | undefined {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? charset;
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}
