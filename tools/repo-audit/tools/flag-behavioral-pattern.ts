import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { oneLine } from '../../plain-text.js';
import { SecretMask } from '../../secrets/secret-mask.js';
import type { Audits } from '../audits.js';
import { CommitId, Name, Pattern, RepoPath } from '../shapes.js';
import { addOccurrences } from '../store/occurrences.js';
import { patternsOf } from '../store/read.js';

export const flagBehavioralPattern = defineTool({
  name: 'flag_behavioral_pattern',
  title: 'Flag a behavioural pattern',
  description:
    'Adds cases to a pattern of an audited repository. Each is an open finding and a commit, and counts once.',
  effect: 'write',
  input: z.object({
    repo_path: RepoPath.describe("The repository's path or id"),
    pattern: Name,
    description: z.string().trim().min(1).max(200).describe('What the code shows, not who wrote it'),
    evidence: z
      .array(z.object({ finding_id: z.uuid(), commit: CommitId }))
      .min(1)
      .max(100),
  }),
  output: Pattern,
  run: async ({ repo_path, pattern, description: typed, evidence }, audits: Audits, call) => {
    const { database } = audits;
    const { repository } = await audits.scanned(repo_path, call);
    await audits.openFindings(
      repository,
      evidence.map(({ finding_id }) => finding_id),
    );
    const description = oneLine(await new SecretMask().clean(typed));
    await addOccurrences(
      database,
      repository,
      evidence.map((each) => ({ ...each, pattern, description })),
    );
    return (await patternsOf(database, repository.id, pattern))[0] as Pattern;
  },
});
