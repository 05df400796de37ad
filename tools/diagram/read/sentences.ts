import { assertFits, type Arrow } from '../graph.js';

const VERBS =
  `call read write use query talk connect depend send publish subscribe consume push pull fetch load store save
  forward route proxy invoke trigger notify feed serve access update poll listen stream replicate sync ask return reply
  respond hit emit enqueue authenticate log report monitor open visit point go lead`.split(/\s+/);

const thirdPerson = (verb: string): string => verb.replace(/([^aeiou])y$/, '$1ie').replace(/(s|sh|ch|o)$/, '$1e') + 's';
const verbPattern = (verbs: string[]): RegExp => new RegExp(`(?<=^| )(?:${verbs.join('|')})(?= |$)`, 'gi');
/** "Store" and "route" are nouns as well, so the form with an s is looked for first. */
const VERB_FORMS = [verbPattern(VERBS.map(thirdPerson)), verbPattern(VERBS)];

/** "Sends orders to the queue": all up to the last of these words is the label. */
const UP_TO_OBJECT = /^(?:.* )?(?:to|from|on|with|into|in|against) /i;
const BETWEEN_CLAUSES = /(,? (?:which|that|who) |,? and then |,? then |,? and |, ?| & )/i;
const THEN = /,? (?:and )?then /i;
const NO_NAME = /^$|\b(?:what|who|how|which|we|you|me|this|that)$/i;
const MOST_WORDS = 5;

interface Clause {
  subject: string;
  label: string;
  object: string;
}

/** "Web calls api, which reads db and cache". Undefined unless all of the sentence is understood. */
export function relationsIn(sentence: string): Arrow[] | undefined {
  const parts = sentence.split(BETWEEN_CLAUSES);
  const arrows: Arrow[] = [];
  let subjects: string[] = [];
  let last: Clause | undefined;
  const relate = (clause: Clause): void => {
    for (const from of subjects) arrows.push({ from, to: clause.object, label: clause.label });
    assertFits({ arrows: arrows.length });
    last = clause;
  };
  let waiting: string[] = [];
  for (let at = 0; at < parts.length; at += 2) {
    const [joint = '', text = ''] = [parts[at - 1], parts[at]];
    const clause = clauseOf(text);
    if (!clause) {
      // "…, web and mobile call api": a plural verb takes the names before it.
      const next = clauseOf(parts[at + 2] ?? '');
      const isSubject = next?.subject && / and |&/i.test(parts[at + 1] ?? '') && isPlural(next);
      if (isSubject || !last) waiting.push(nameOf(text));
      else relate({ ...last, object: nameOf(text) });
      continue;
    }
    if (/which|that|who/i.test(joint) && last) subjects = [last.object];
    else if (clause.subject && !/^(it|they)$/i.test(clause.subject)) subjects = [...waiting, clause.subject];
    else if (waiting.length > 0) return undefined;
    waiting = [];
    relate(clause);
  }
  const isWhole = waiting.length === 0 && arrows.every(({ from, to }) => isName(from) && isName(to));
  return isWhole && arrows.length > 0 ? arrows : undefined;
}

/** "Build, then test, then deploy". */
export function stepsIn(sentence: string): Arrow[] | undefined {
  const steps = sentence.replace(/^first,? /i, '').split(THEN);
  return steps.length > 1 ? steps.slice(1).map((to, at) => ({ from: steps[at] ?? '', to })) : undefined;
}

function clauseOf(text: string): Clause | undefined {
  for (const form of VERB_FORMS) {
    const verbs = [...text.matchAll(form)].filter(({ index, 0: verb }) => index + verb.length < text.length);
    const verb = verbs.find(({ index }) => nameOf(text.slice(0, index)) !== '') ?? verbs[0];
    // With no subject, "load balancer" is a name and not an order.
    if (!verb || (nameOf(text.slice(0, verb.index)) === '' && form !== VERB_FORMS[0])) continue;
    const rest = text.slice(verb.index + verb[0].length + 1);
    const [lead = ''] = UP_TO_OBJECT.exec(rest) ?? [];
    return {
      subject: nameOf(text.slice(0, verb.index).replace(/ (also|then) $/i, '')),
      label: `${verb[0]} ${lead}`.trim(),
      object: nameOf(rest.slice(lead.length)),
    };
  }
  return undefined;
}

function isPlural({ label }: Clause): boolean {
  return VERBS.includes(label.split(' ')[0]?.toLowerCase() ?? '');
}

function nameOf(text: string): string {
  return text
    .trim()
    .replace(/^(?:(?:the|an?|our|my) +|the$)/i, '')
    .replace(/^["“`](.*)["”`]$/, '$1');
}

function isName(name: string): boolean {
  return !NO_NAME.test(name) && name.split(' ').length <= MOST_WORDS;
}
