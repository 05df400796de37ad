/** Other ways to say a cue or an option. They hold in one direction, and only once the job is known: a replica may be called an instance, but few instances are replicas. */
export const PARAPHRASES = new Map(
  Object.entries({
    replicas: 'instances, copies',
    scale: 'increase, decrease, bump',
    severity: 'sev, p',
    invite: 'pull in, loop in, bring in, call in',
    manager: 'mgr, reports to, reporting to, managed by, work under',
    start: 'kick off, go live, launch, begin',
    end: 'finish, until, till',
    owner: 'owning team, belongs to',
    read: 'view only, viewer, readonly, read only',
    resignation: 'quit, handed in notice, gave notice',
    dismissal: 'fired, let go, sacked',
    'end of contract':
      'contract ends, contract is ending, contract is up, contract is over, contract expires, contract runs out',
    blunt: 'bluntly',
    plain: 'plainly, plain language, plain wording, plain words, plain English',
    mid: 'medium, moderate',
    'oauth secret': 'OAuth client secret',
    'auto renew': 'renew itself',
    email: 'e-mail',
    goal: 'objective',
    named: 'under the name, name it',
    overwrite: 'overwritten',
    go: 'golang',
    "let's encrypt": 'lets encrypt',
    'high availability': 'HA, highly available',
  }).map(([phrase, others]) => [phrase, others.split(', ')]),
);

/** To ask for one is to say no to the other. */
export const OPPOSITES = new Map([
  ['private', 'public'],
  ['public', 'private'],
  ['auto renew', 'manual'],
]);
