import type { CatalogEntry } from '../catalog/catalog.js';
import type { Capsule } from '../domain/capsule/schema.js';
import { matches } from '../domain/expressions/pattern.js';
import { isMeaningful, plainWordsOf } from './language/terms.js';
import { openingOf } from './language/values.js';
import { withoutCourtesy } from './language/wish.js';
import { chanceNeededWith, chancesOf, doubtOf } from './rank/chances.js';
import { isNotFor, objectionTo, wishFor, type Match } from './rank/match.js';
import { Profiles } from './rank/profiles.js';
import { isValue, read, type Reading, type Word } from './rank/reading.js';
import { signsOf } from './rank/signs.js';
import type { Signs } from './rank/weights.js';
import { logOddsOfWording, wordingSigns } from './rank/wording.js';

/** Only the nearest capsules are weighed, which bounds the time in a large catalog. */
const WEIGHED = 4;
const POLITE = new Set(['please', 'pls', 'thanks', 'ok', 'okay', 'so', 'now']);

export interface Ranking {
  chosen?: CatalogEntry;
  reason: string;
  /** Best first. */
  candidates: CatalogEntry[];
  /** Several capsules fit. */
  isContested: boolean;
}

type Near = Match & { entry: CatalogEntry };

/** Ranks one version of the catalog against prompts. */
export class CapsuleRanker {
  private readonly profiles: Profiles;
  /** By capsule, each as `wordingOf` gives it. */
  private readonly examples: Map<string, Set<string>>;

  constructor(capsules: readonly Capsule[]) {
    this.profiles = new Profiles(capsules);
    this.examples = new Map(capsules.map(({ id, examples }) => [id, new Set(examples.map(wordingOf).filter(Boolean))]));
  }

  /** A capsule's own patterns and examples come first, with or without courtesy and slips. Its words decide where those name no capsule, or several. */
  rank(whole: string, offered: readonly CatalogEntry[]): Ranking {
    const prompt = openingOf(whole);
    const plain = withoutCourtesy(prompt).replace(/\p{L}+/gu, (word) => this.profiles.correct(word.toLowerCase()));
    const forms = [...new Set([prompt.trim(), plain])];
    const wordings = forms.map(wordingOf);
    const quoted = offered.filter(({ capsule }) => wordings.some((each) => this.examples.get(capsule.id)?.has(each)));
    const reading = read(prompt, this.profiles);
    const matching =
      quoted.length > 0
        ? quoted
        : offered.filter(({ capsule }) => hasFormOf(capsule, forms) && !this.isNotFor(reading, capsule));
    // One that follows up on the session has both the form and the context on its side.
    const following = matching.filter(({ capsule }) => capsule.follows);
    const claiming = following.length > 0 ? following : matching;
    const [only, rival] = claiming;
    if (!only) return this.byWords(reading, offered);
    if (!rival) {
      const reason = quoted.length > 0 ? 'the prompt is one of its examples' : 'the prompt matches one of its patterns';
      return { chosen: only, reason, candidates: claiming, isContested: false };
    }
    const ranking = this.byWords(reading, claiming);
    const candidates = [...new Set([...ranking.candidates, ...claiming])];
    const reason = `${only.capsule.id} and ${rival.capsule.id} both claim the prompt`;
    return ranking.chosen ? { ...ranking, candidates } : { reason, candidates, isContested: true };
  }

  /** The signs of the nearest capsules, to which the weights are fitted. */
  signs(prompt: string, offered: readonly CatalogEntry[]): Map<string, Signs> {
    const reading = read(openingOf(prompt), this.profiles);
    const nearest = possibleOf(this.near(reading, offered), reading);
    return new Map(nearest.map((near) => [near.entry.capsule.id, signsOf(reading, near, this.profiles)]));
  }

  /** The signs of its words, to which the weights of the built-in capsules are fitted. */
  wording(prompt: string): readonly string[] {
    return wordingSigns(read(openingOf(prompt), this.profiles));
  }

  private isNotFor(reading: Reading, { id }: Capsule): boolean {
    const profile = this.profiles.of(id);
    return profile !== undefined && isNotFor(reading, wishFor(reading, profile, this.profiles), profile);
  }

  private byWords(reading: Reading, offered: readonly CatalogEntry[]): Ranking {
    const near = this.near(reading, offered);
    const wording = wordingSigns(reading);
    const weighed = chancesOf(
      possibleOf(near, reading).map((each) => ({
        ...each,
        signs: signsOf(reading, each, this.profiles),
        wording: logOddsOfWording(wording, each.entry.capsule.id),
      })),
    );
    const candidates = [...new Set([...near.slice(0, 1), ...weighed, ...near].map(({ entry }) => entry))];
    const [best, next] = weighed;
    const [nearest] = near;
    if (!nearest) return { reason: 'no capsule has any word of the prompt', candidates, isContested: false };
    const objection = objectionTo(reading, nearest);
    const sure = best ? chanceNeededWith(best.signs, best.profile) : 1;
    if (!best || (objection && best.chance < sure))
      return { reason: `${nearest.entry.capsule.id} is the nearest, and ${objection}`, candidates, isContested: false };
    const { id } = best.entry.capsule;
    if (best.chance >= sure) {
      const words = [...best.weights].sort(([, left], [, right]) => right - left).map(([word]) => word);
      const said = words.flatMap((word) => (isValue(word) ? [] : word.text)).slice(0, 10);
      const reason = `it fits the prompt best, on the words: ${said.join(', ')}`;
      return { chosen: best.entry, reason, candidates: [...new Set([best.entry, ...candidates])], isContested: false };
    }
    return next && best.chance + next.chance >= sure && next.chance >= best.chance / 3
      ? { reason: `${id} and ${next.entry.capsule.id} fit about equally well`, candidates, isContested: true }
      : { reason: `${id} is the nearest, and ${doubtOf(best.signs)}`, candidates, isContested: false };
  }

  /** The capsules that share a word with the prompt, those with the most first. */
  private near(reading: Reading, offered: readonly CatalogEntry[]): Near[] {
    const shared = new Map<string, Map<Word, number>>();
    const said = reading.words.filter(({ text }) => isMeaningful(text));
    // "What can you do?" is no nearer to a capsule for sharing the word "what" with it.
    if (!said.some((word) => word.isContent) && said.length < 3) return [];
    for (const word of said.filter(({ exact }, at) => said.findIndex((each) => each.exact === exact) === at)) {
      for (const [id, weight] of this.profiles.weightsOf(word)) {
        shared.set(id, (shared.get(id) ?? new Map<Word, number>()).set(word, weight));
      }
    }
    return offered
      .flatMap((entry) => {
        const [profile, weights] = [this.profiles.of(entry.capsule.id), shared.get(entry.capsule.id)];
        if (!profile || !weights) return [];
        const total = [...weights.values()].reduce((sum, each) => sum + each * each, 0);
        return { entry, profile, weights, total, wish: wishFor(reading, profile, this.profiles) };
      })
      .sort((left, right) => right.total - left.total || (left.entry.capsule.id < right.entry.capsule.id ? -1 : 1));
  }
}

function possibleOf(near: readonly Near[], reading: Reading): Near[] {
  return near.slice(0, WEIGHED).filter((each) => !objectionTo(reading, each));
}

/** The same whatever its letter case, punctuation and politeness. */
function wordingOf(text: string): string {
  return plainWordsOf(text)
    .filter((word) => !POLITE.has(word))
    .join(' ');
}

function hasFormOf({ patterns = [] }: Capsule, forms: readonly string[]): boolean {
  return patterns.some((pattern) => forms.some((form) => matches(`(?i)${pattern}`, form)));
}
