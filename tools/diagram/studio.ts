import { z } from 'zod';
import type { Rights } from '../audit-trail.js';
import type { ToolCall } from '../tool-call.js';
import type { Engine } from './engine.js';
import type { Version, Versions } from './versions.js';

/** What the diagram tools work with, for one tenant. */
export interface Studio {
  versions: Versions;
  engine: Engine;
  repositories: readonly string[];
  resultIds(planIds: readonly string[]): Promise<ReadonlyMap<string, string>>;
  rightsOver(version: Version, call: ToolCall): Promise<Rights>;
}

export const Drawn = z.object({
  diagram_id: z.string(),
  version: z.number(),
  uri: z.string().describe('The resource that holds its D2 and its SVG'),
  summary: z.string().describe('What was done, for a person'),
});

/** The picture goes with the result as a file, so the result itself stays small. */
export function delivered({ diagram_id, version, summary, svg }: Version, call: ToolCall): z.infer<typeof Drawn> {
  call.attach({ name: 'diagram.svg', mimeType: 'image/svg+xml', content: svg });
  return { diagram_id, version, uri: `diagram://${diagram_id}/versions/${version}`, summary };
}
