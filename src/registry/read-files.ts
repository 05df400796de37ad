import { unescape } from 'node:querystring';
import type { CallToolResult } from '@modelcontextprotocol/client';
import type { ToolFile } from '../domain/run/tool-file.js';

const MIME_TYPE = /^[\w.+-]{1,100}\/[\w.+-]{1,100}(?=\s*(;|$))/;

/** The resources that a reply embeds. A link to one stays a link: following it would be a call that nobody approved. */
export function filesIn(content: CallToolResult['content']): ToolFile[] {
  return content.flatMap((block) => {
    if (block.type !== 'resource') return [];
    const { resource } = block;
    const [bytes, usualType] =
      'text' in resource
        ? [Buffer.from(resource.text), 'text/plain']
        : [Buffer.from(resource.blob, 'base64'), 'application/octet-stream'];
    const mime_type = MIME_TYPE.exec(resource.mimeType ?? '')?.[0].toLowerCase() ?? usualType;
    return { name: nameIn(resource.uri), mime_type, content: bytes };
  });
}

/** The last part of the address, as a name that is safe to save under. */
function nameIn(uri: string): string {
  const last = uri.split(/[?#]/, 1)[0]?.split('/').findLast(Boolean) ?? '';
  const plain = unescape(last.slice(-600)).replace(/[\p{C}/\\:]/gu, '_');
  return plain.slice(-200).replace(/^\.+/, '').toWellFormed() || 'file';
}
