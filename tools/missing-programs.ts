import { locate, type Requirement } from '../src/platform/host/requirement.js';

/** Names all that is missing, with the cure; undefined if nothing is. */
export async function missingPrograms(requirements: Requirement[]): Promise<string | undefined> {
  const found = await Promise.all(requirements.map(locate));
  const titles = requirements.filter((_, index) => found[index] === undefined).map(({ title }) => title);
  if (titles.length === 0) return undefined;
  return `This machine lacks ${new Intl.ListFormat('en').format(titles)}. Run "launchgate setup" on it.`;
}
