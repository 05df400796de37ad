import { splitTool } from '../../domain/capsule/structure.js';
import { RecentMap } from '../../domain/recent-map.js';
import type { Tool } from '../../domain/tool.js';
import { exactTermOf, isMeaningful, plainWordsOf, termsOf } from '../language/terms.js';
import { withoutValues } from '../language/values.js';
import { withoutCourtesy } from '../language/wish.js';

export interface RankedTool {
  tool: Tool;
  score: number;
  /** The text opens with a word of its name, has all the others, and names it by two words or more. */
  isNamed: boolean;
}

interface ToolTerms {
  name: string[];
  server: string[];
  /** With its name, and the same for synonyms. */
  description: Set<string>;
}

/** The only synonyms that name a tool. The others are too loose for a bare call: to archive is not to delete. */
const SAME_CALL = new Map(
  Object.entries({ make: 'create', add: 'create', remove: 'delete', show: 'list', find: 'search' }),
);
const known = new RecentMap<string, ToolTerms>(20_000);

function namingTermsOf(text: string): string[] {
  const words = plainWordsOf(text).filter(isMeaningful);
  return [...new Set(words.map((word) => exactTermOf(SAME_CALL.get(word) ?? word)))];
}

function termsOfTool({ name, hash, description }: Tool): ToolTerms {
  return known.obtain(name + hash, () => {
    const parts = splitTool(name).map((part) => part.replace(/([a-z])([A-Z])/g, '$1 $2'));
    const [server = [], own = []] = parts.map(namingTermsOf);
    return {
      name: own,
      server: server.filter((term) => !own.includes(term)),
      description: new Set(termsOf(`${parts.join(' ')} ${description.slice(0, 500)}`)),
    };
  });
}

/** The tools that share a word with the text, best first. */
export function rankTools(text: string, tools: readonly Tool[]): RankedTool[] {
  const said = withoutCourtesy(withoutValues(text));
  const [naming, terms] = [namingTermsOf(said).slice(0, 100), [...new Set(termsOf(said))].slice(0, 100)];
  const ranked = tools.map((tool): RankedTool => {
    const { name, server, description } = termsOfTool(tool);
    const [inName = 0, inServer = 0] = [name, server].map((own) => own.filter((term) => naming.includes(term)).length);
    const described = terms.filter((term) => description.has(term)).length;
    const opens = [name, server].some((own) => own.includes(naming[0] ?? ''));
    // A built-in tool does one narrow step of a capsule, whatever its name suggests, so its server must be named too.
    const isWhole = inName === name.length && (!tool.built_in || inServer === server.length);
    const isNamed = opens && isWhole && inName > 0 && inName + inServer >= 2;
    return { tool, isNamed, score: 3 * inName + 2 * inServer + Math.min(described, 5) / 5 };
  });
  return ranked
    .filter(({ score }) => score > 0)
    .sort((left, right) => right.score - left.score || (left.tool.name < right.tool.name ? -1 : 1));
}
