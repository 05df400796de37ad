// General English of operations work. Whatever is particular to a capsule belongs in its keywords.

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Words that any request may have, and that say nothing of what is asked for. */
export const EMPTY_WORDS = new Set(
  words(`a about after all also am an and any are as asap at be because been before being but by called can could d did do
    does for from get gets getting go goes going got had has have he hello her here hey hi him his i if in into is it its
    just kindly let lets like ll m me must my named need needed needs next now of off on once one onto or our out over
    please pls plz re s shall she should so some someone something t thank thanks that the their them then there these they this
    those thx titled to too u up urgent urgently us ve v1 v2 via want wanted wants was we were when which while who will with
    would you your`),
);

/** Where the stemmer would make one word of two: findings are not "find", and adding is not an "ad". */
export const STEMS = new Map([
  ['finding', 'finding'],
  ['findings', 'finding'],
  ['marketing', 'marketing'],
  ['publicity', 'publicity'],
  ['publicize', 'publicity'],
  ['publicise', 'publicity'],
  ['scanner', 'scan'],
  ['production', 'production'],
  ['briefing', 'briefing'],
  ['publication', 'publication'],
  ['publications', 'publication'],
  ['adding', 'add'],
  ['added', 'add'],
  ['has', 'has'],
]);

/** Two words that mean one. */
export const PHRASES: readonly [RegExp, string][] = [
  [/\b(on|off)[- ]?(board\w*)/g, '$1$2'],
  [/\bof(?=board)/g, 'off'],
  [/\b(de|un|re|sub|micro)-(?=\p{L})/gu, '$1'],
  [/\bweb[- ]?(site|page)/g, 'website'],
  [/\bdata[- ]base/g, 'database'],
  [
    /\b(set|setting|sets|spin|spinning|spun|stand|standing|put|putting|fire|whip|bring)[- ]?up\b|\bkick(ing)?[- ]?off\b|\b(put|throw|pull|knock) together\b/g,
    'create',
  ],
  [
    /\b(tear|tearing|take|taking|shut|shutting|wind|close)[- ]?down\b|\b(turn|switch|cut) off\b|\bget rid of\b|\btake away\b|\bclean[- ]?up\b/g,
    'remove',
  ],
  [/\b(roll|rolling|rolled|bring|bringing|brought)[- ]?back\b/g, 'restore'],
  [/^(?:please )?(?:back up|(?:take|make|create|run|schedule) a (?:backup|snapshot))\b/g, 'export'],
  [/\b(?:set|spin|stand) ((?:\S+ ){1,5})up\b(?! to\b)/g, 'create $1'],
  [/\b(?:roll|put|bring) ((?:\S+ ){1,4})back\b/g, 'restore $1'],
  [/\bget ((?:\S+ ){1,3})back(?= from\b)/g, 'restore $1'],
  [/\b(?:take|turn|switch|shut) ((?:\S+ ){1,4})(?:offline|down|off)\b(?! to\b)/g, 'remove $1'],
  [/\bopen[- ]sourc\w+/g, 'opensource'],
  [/\b(?:on|of|sick|annual|parental) leave\b/g, 'holiday'],
  [/\bcarry out\b/g, 'execute'],
  [/\b(?:no longer works?|(?:was|been|being) let go)\b/g, 'left'],
  [/\b([a-z]{3,})(\d)\b/g, '$1 $2'],
  [/\bgimme\b/g, 'give me'],
  [/\b(wanna|gonna)\b/g, 'want to'],
  [/\bflow[- ]chart/g, 'flowchart'],
  [/\bback[- ]up/g, 'backup'],
  [/\b(log|sign)[- ]?in\b/g, 'login'],
];

/** What a request can want done. Each line is one action; the first word names it. */
export const ACTIONS = [
  'create make build new launch provision generate scaffold bootstrap initialize initialise init add open start establish prepare produce compile fresh',
  'remove delete destroy drop erase wipe purge uninstall decommission deprovision revoke disable deactivate terminate close archive retire kill stop unpublish',
  'cancel abort',
  'restore recover recovery revert rewind',
  'inspect list show display view check review count find search look investigate monitor explain describe summarize summarise compare',
  'audit',
  'scan',
  'draw sketch illustrate',
  'visualize visualise',
  'fix repair debug troubleshoot diagnose',
  'rename',
  'migrate move transfer',
  'restart reboot',
  'upgrade update edit modify',
  'patch',
  'export download copy clone',
  'translate',
  'write draft',
  'send forward',
  'approve reject',
  'pause suspend resume freeze',
  'extend postpone reschedule',
  'book reserve arrange organize organise throw',
  'refund return',
  'track trace measure analyze analyse test benchmark estimate',
  'deploy release publish',
  'merge',
  'reset',
  'change',
  'remind notify announce',
].map(words);

/** Other verbs that open an order. Some capsule may be about any of them, so they stay words of substance. */
export const VERBS = new Set(
  words(`allow assign attach block buy cycle declare decrease deny downgrade downscale enable encrypt escalate give grant hire
    import increase install invite lock lower mute offboard onboard optimise optimize pay print procure promote raise reduce
    regenerate register renew replace resize resolve restrict rotate save scale sell share shrink silence submit swap
    unlock upload withdraw bump advertise apply execute purchase point secure print`),
);

/** Names of one and the same thing. */
export const ALIASES = [
  'database db dbs',
  'repository repo repos codebase',
  'certificate cert certs',
  'technical tech',
  'application app',
  'environment env',
  'production prod',
  'development dev',
  'staging stage stg',
  'configuration config',
  'misconfiguration misconfig',
  'dependency deps',
  'documentation docs',
  'kubernetes k8s',
  'postgres postgresql pg psql',
  'mongodb mongo',
  'javascript js',
  'typescript ts',
  'wordpress wp',
  'instagram insta',
  'facebook fb',
  'email mail',
  'directory folder dir',
  'gb gig gigs gigabyte gib',
  'mb megabyte mib',
  'hour hr hrs h',
  'minute min mins',
  'second sec secs',
  'automatic auto automatically',
  'verify verification',
  'admin administrator',
].map(words);

/** Words that, in a request, mostly point to the same kind of job. */
export const SYNONYMS = [
  ...ACTIONS,
  ...ALIASES,
  ...[
    'website site microsite homepage web',
    'tls ssl https',
    'employee staff staffer colleague coworker teammate',
    'hire joiner starter newcomer recruit join',
    'leave leaver left depart departure resign resignation quit exit dismiss dismissal',
    'credential creds password secret token',
    'permission access right privilege',
    'grant give allow permit authorize authorise',
    'rotate cycle regenerate roll swap replace',
    'buy bought purchase order procure procurement requisition po',
    'incident outage',
    'backup snapshot dump',
    'replica pod',
    'scale resize downscale upscale downsize',
    'increase bump double',
    'decrease halve reduce shrink lower',
    'service microservice svc',
    'issue ticket problem flaw defect weakness',
    'record entry',
    'cost price total dollar usd 0money',
    'assess assessment evaluate appraise checkup',
    'picture graphic visual illustration',
    'quotation excerpt',
    'paper article whitepaper publication',
    'unresolved outstanding remaining unfixed pending',
    'recur recurrent chronic reoccur reoccuring reappear resurface repeatedly',
    'mistake error blunder',
    'campaign promo promotion',
    'vulnerability vuln cve cves',
    'citation cite referenced',
    'advertise advert ad ads',
    'domain hostname subdomain 0host',
    'budget spend',
    'manager boss supervisor',
  ].map(words),
];

/** A capsule with such a keyword has these too. They are opposites, and so no synonyms. */
export const NARROWER = new Map([['scale', ['increase', 'decrease']]]);

/** Common words that are no name of anything, beside the empty ones and the synonyms. */
export const COMMON_WORDS = new Set(
  words(`no not without skip only but back down more less again today tomorrow tonight yesterday soon later already yet
    still very really every each both other another same own old current ongoing existing previous latest last first whole entire
    single two few several quick quickly immediately right away where what why how than as until since during
    within across according under per using use used keep take put set run say said think know see help time day week month year thing
    things stuff way good fine ok okay sure yes monday tuesday wednesday thursday friday saturday sunday january february
    march april may june july august september october november december don doesn didn isn won dont everything`),
);

/** They say what kind of thing or which part of it is meant, and name none. */
export const GENERIC_NOUNS = new Set(
  words(`app application audit branch branches code commit commits components contents dependencies detail details equipment file files
    folder full general git github gitlab history issues main order particular problems project scan service services short source structure system total`),
);

/** They hold or wrap the thing that is asked for: "the leaver process", "a rundown of the findings". */
export const CONTAINERS = new Set(
  words(
    'backlog batch breakdown couple job list mode overview pair paperwork prep procedure process recap req request response round rundown set setup skeleton status style summary task',
  ),
);

export const PEOPLE = new Set(
  words(`admins agencies alumni artists beginners businesses buyers clients customers designers developers engineers executives
    families founders freelancers graduates leaders managers marketers members owners parents partners people professionals
    doctors donors drivers employees fans nurses patients residents staff volunteers workers
    prospects readers retailers shoppers startups students subscribers teachers teams travellers users visitors`),
);

/** Words that colour a request, and are never the thing that it asks for. */
export const FILLERS = new Set(
  words(`able actually ago almost always anybody anyone anything around basic basically best better big bit blank brand cheers
    could decent dear easy else enough even ever everybody everyone fancy fast few finally folks full great guys honestly
    idea kind least little lot lots lovely many maybe might mind minimal morning most much myself never nice nobody nothing
    major minor temporary permanent ones or ourselves overnight usual perhaps possible pretty probably proper properly quite rather ready real short simple small somebody somehow
    somewhere soon sorry sort super think tiny together top made people through haven hasn aren wasn ought whatever whether whom wondering yeah help how what why`),
);
