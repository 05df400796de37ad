import { readFileSync, statSync } from 'node:fs';
import { LIMITS } from '../domain/limits.js';
import { messageOf } from '../domain/refusal.js';
import { YamlFile } from '../domain/yaml-file.js';
import { decodeText } from './host/decode-text.js';

/** A file that cannot be read comes back with that as its one fault. With `bytes`, `file` only names them. */
export function readYaml(file: string, bytes?: Buffer): YamlFile {
  try {
    const stat = bytes ? undefined : statSync(file);
    if (stat?.isFile() === false) throw new Error('this is not a file');
    if ((stat?.size ?? bytes?.length ?? 0) > LIMITS.capsuleBytes)
      throw new Error('the file is larger than 1 MiB; split it');
    const text = decodeText(bytes ?? readFileSync(file));
    if (text === undefined) throw new Error('the file is not UTF-8 text; save it as UTF-8');
    return new YamlFile(file, text.replace(/\r\n?/g, '\n'));
  } catch (error) {
    const unreadable = new YamlFile(file, '');
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    unreadable.faults.push({
      file,
      line: 1,
      column: 1,
      message: isMissing ? 'there is no such file' : messageOf(error),
    });
    return unreadable;
  }
}
