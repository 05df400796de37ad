import { splitTool } from '../../domain/capsule/structure.js';
import { RecentMap } from '../../domain/recent-map.js';
import type { Tool } from '../../domain/tool.js';
import { termsOf } from '../language/terms.js';
import { withoutValues } from '../language/values.js';

export interface RankedTool {
  tool: Tool;
  score: number;
  /** The text has every word of its name, and names it by two words or more. */
  isNamed: boolean;
}

interface ToolTerms {
  name: string[];
  server: string[];
  description: Set<string>;
}

const known = new RecentMap<string, ToolTerms>(20_000);

function termsOfTool({ name, hash, description }: Tool): ToolTerms {
  return known.obtain(name + hash, () => {
    const [server = [], own = []] = splitTool(name).map((part) => [
      ...new Set(termsOf(part.replace(/([a-z])([A-Z])/g, '$1 $2'))),
    ]);
    return {
      name: own,
      server: server.filter((term) => !own.includes(term)),
      description: new Set(termsOf(description.slice(0, 500))),
    };
  });
}

/** The tools that share a word with the text, best first. */
export function rankTools(text: string, tools: readonly Tool[]): RankedTool[] {
  const terms = [...new Set(termsOf(withoutValues(text)))].slice(0, 100);
  const ranked = tools.map((tool): RankedTool => {
    const { name, server, description } = termsOfTool(tool);
    const [inName, inServer] = [name, server].map((own) => own.filter((term) => terms.includes(term)).length) as [
      number,
      number,
    ];
    const described = terms.filter((term) => description.has(term)).length;
    const isNamed = inName === name.length && inName > 0 && inName + inServer >= 2;
    return { tool, isNamed, score: 3 * inName + 2 * inServer + Math.min(described, 5) / 5 };
  });
  return ranked
    .filter(({ score }) => score > 0)
    .sort((left, right) => right.score - left.score || (left.tool.name < right.tool.name ? -1 : 1));
}
