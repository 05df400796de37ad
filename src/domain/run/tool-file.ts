import type { Mask } from './mask.js';

/** A file that came with a tool's answer. */
export interface ToolFile {
  name: string;
  mime_type: string;
  content: Uint8Array;
}

const WITHHELD = "This file is withheld: it repeats one of the plan's secrets, and is not text that could be masked.\n";

export function maskFile(returned: ToolFile, mask: Mask): ToolFile {
  const file = { ...returned, name: mask.text(returned.name) };
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(file.content);
  const masked = mask.text(text);
  if (masked === text) return file;
  const encoder = new TextEncoder();
  const isText = Buffer.compare(encoder.encode(text), file.content) === 0;
  return isText
    ? { ...file, content: encoder.encode(masked) }
    : { name: `${file.name}.withheld.txt`, mime_type: 'text/plain', content: encoder.encode(WITHHELD) };
}
