import type { JsonObject } from '../json.js';
import { clipped } from '../wording.js';
import { chargeFor, ExpressionError } from './meter.js';
import { Template } from './template.js';

/** Both are templates. */
export type SkeletonFile = { path: string; content: string };

/** What `files(folder)` gives. */
export function renderSkeleton(folder: string, files: readonly SkeletonFile[], scope: JsonObject): SkeletonFile[] {
  const paths = new Set<string>();
  return files.map((file) => {
    const render = (text: string): string => chargeFor(Template.parse(text).renderText(scope));
    try {
      const path = render(file.path);
      const shown = JSON.stringify(clipped(path, 200));
      // An answer must not place a file outside the folder, or among git's own.
      if (path.split('/').some((part) => /^(\.{0,2}|\.git)$|[\\\p{Cc}]/iu.test(part)))
        throw new ExpressionError(`its path would be ${shown}, which is not a plain path inside the folder`);
      if (paths.has(path)) throw new ExpressionError(`its path would be ${shown}, which another file has`);
      paths.add(path);
      return { path, content: render(file.content) };
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      throw new ExpressionError(`${folder}/${file.path}: ${error.message}`, error.refusal);
    }
  });
}
