const OPENERS = [
  'hi|hey|hello|ok|okay|so|now|also|please|pls|plz|kindly|just|go ahead and|help (?:me|us)(?: to)?',
  '(?:can|could|would|will) (?:you|u|someone|somebody)',
  '(?:can|could) (?:i|we) (?:get|have)',
  "(?:(?:i|we)(?:['’]?d| would)? )?(?:need|want|(?<=d )(?:like|love))(?: (?:you )?to)?",
  "let['’]?s",
];
const COURTESY = new RegExp(String.raw`^(?:\W{0,3}(?:${OPENERS.join('|')})[,!.]?\s+){1,6}`, 'i');
const CLOSING = /,? (?:please|pls|plz|thanks|thx)\W{0,3}$/i;
const WISHING =
  /\b(?:needs?|wants?|(?<=d )(?:like|love)|please|pls|plz|kindly|(?:looking|ask(?:ed|ing|s)) for|could (?:use|do with)|may (?:i|we)|(?:ha(?:ve|s)|asked|got) to|(?:can|could)(?= (?:the|our|my|this|an?) )|go ahead and|time to|(?:can|could|would) (?:you|u|someone|we|i)|let['’]?s)\b/i;
/** What follows one of these says more about the thing, and is not the thing. */
export const QUALIFYING = new Set(
  'for about on to with without in into from at by that which where who called named titled so because using and of as across against before after since if when but while until via like over than then regarding showing covering i we'.split(
    ' ',
  ),
);

/** "Hey, could you draw it please" is "draw it". */
export function withoutCourtesy(prompt: string): string {
  return prompt.trim().replace(COURTESY, '').replace(CLOSING, '');
}

/** What follows "we need" or "could you" in a clause that has such words, or all of one that ends in "please". */
export function askingPartOf(clause: string): string | undefined {
  const wished = WISHING.exec(clause.replace(CLOSING, ''));
  if (wished) return clause.slice(wished.index + wished[0].length);
  return CLOSING.test(clause) ? clause : undefined;
}
