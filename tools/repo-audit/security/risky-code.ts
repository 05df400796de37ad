import { extname } from 'node:path';
import { Lang, parse, type NapiConfig } from '@ast-grep/napi';
import type { Observation, Severity } from '../shapes.js';

type Rule = NapiConfig['rule'];

const LANGUAGES: Record<string, Lang> = {
  ...Object.fromEntries(['.js', '.jsx', '.mjs', '.cjs'].map((extension) => [extension, Lang.JavaScript])),
  ...Object.fromEntries(['.ts', '.mts', '.cts'].map((extension) => [extension, Lang.TypeScript])),
  '.tsx': Lang.Tsx,
};

/** A name in capitals is taken for a constant. */
const variable: Rule = { kind: 'template_substitution', not: { regex: '^\\$\\{\\s*[A-Z][A-Z0-9_]*\\s*\\}$' } };
const fixedText: Rule = { any: [{ kind: 'string' }, { kind: 'template_string', not: { has: variable } }] };
const joinedValue: Rule = {
  any: ['identifier', 'member_expression', 'call_expression', 'subscript_expression'].map((kind) => ({ kind })),
  not: { regex: '^[A-Z][A-Z0-9_]*$' },
};
const builtText: Rule = {
  any: [
    { kind: 'template_string', has: variable },
    {
      kind: 'binary_expression',
      all: [{ has: { field: 'operator', regex: '^\\+$' } }, { has: { ...joinedValue, stopBy: 'end' } }],
    },
  ],
};

/** A tagged template has no `arguments`, and so is never taken for a call. */
const call = (callee: string, firstArgument: Rule): Rule => ({
  kind: 'call_expression',
  all: [
    { has: { field: 'function', regex: callee } },
    { has: { field: 'arguments', kind: 'arguments', has: { nthChild: 1, all: [firstArgument] } } },
  ],
});
const assignment = (target: string, value: Rule): Rule => ({
  any: [{ kind: 'assignment_expression' }, { kind: 'augmented_assignment_expression' }],
  all: [{ has: { field: 'left', regex: target } }, { has: { field: 'right', all: [value] } }],
});
const property = (key: string, value: Rule): Rule => ({
  kind: 'pair',
  all: [{ has: { field: 'key', regex: `^['"]?${key}['"]?$` } }, { has: { field: 'value', all: [value] } }],
});
const notFixed: Rule = { regex: '.', not: fixedText };
const unescaped: Rule = { regex: '.', not: { any: [fixedText, { regex: '(?i)sanitize|escape' }] } };

interface RiskyRule {
  severity: Severity;
  title: string;
  /** A file without this is not parsed for the rule. */
  hint: RegExp;
  rule: Rule;
}

const RULES: Record<string, RiskyRule> = {
  dynamic_code: {
    severity: 'high',
    title: 'A variable is run as code',
    hint: /eval|Function/,
    rule: {
      any: [
        call('^((window|globalThis)\\.)?eval$', notFixed),
        {
          kind: 'new_expression',
          all: [
            { has: { field: 'constructor', regex: '^Function$' } },
            { has: { field: 'arguments', has: { nthChild: { position: 1, reverse: true }, ...notFixed } } },
          ],
        },
      ],
    },
  },
  shell_injection: {
    severity: 'high',
    title: 'A shell command is built from a variable',
    hint: /child_process/,
    rule: call('^((cp|child_?[pP]rocess|require\\(.*child_process.*\\))\\.)?exec(Sync)?$', builtText),
  },
  sql_injection: {
    severity: 'high',
    title: 'SQL is built from a variable',
    hint: /\b(select|insert|update|delete)\s/i,
    rule: call('(^|\\.)(query|execute|raw|\\$queryRawUnsafe|\\$executeRawUnsafe)$', {
      all: [builtText, { regex: '(?is)\\b(select\\b.+\\bfrom|insert\\s+into|update\\b.+\\bset|delete\\s+from)\\b' }],
      // A statement that has parameters joins in its own parts, not its values.
      not: {
        precedes: { any: [{ kind: 'array' }, { kind: 'identifier', regex: '(?i)values|param|args' }], stopBy: 'end' },
      },
    }),
  },
  unverified_tls: {
    severity: 'high',
    title: 'TLS certificates are not verified',
    hint: /rejectUnauthorized|NODE_TLS_REJECT/,
    rule: {
      any: [
        property('rejectUnauthorized', { kind: 'false' }),
        assignment('NODE_TLS_REJECT_UNAUTHORIZED', { regex: '^[\'"]?0[\'"]?$' }),
      ],
    },
  },
  html_injection: {
    severity: 'medium',
    title: 'A variable is written to a page as HTML',
    hint: /erHTML/,
    rule: { any: [assignment('\\.(inner|outer)HTML$', unescaped), property('__html', unescaped)] },
  },
  guessable_secret: {
    severity: 'medium',
    title: 'A secret is made with Math.random',
    hint: /Math\.random/,
    rule: {
      kind: 'variable_declarator',
      all: [
        { has: { field: 'name', regex: '(?i)(token|secret|password|nonce|salt|api_?key)$' } },
        { has: { pattern: 'Math.random()', stopBy: 'end' } },
      ],
    },
  },
  weak_hash: {
    severity: 'low',
    title: 'MD5 or SHA-1 is used as a hash',
    hint: /createHash/,
    rule: call('(^|\\.)createHash$', { regex: '(?i)^.(md5|sha-?1).$' }),
  },
};

export const isParsed = (path: string): boolean => Object.hasOwn(LANGUAGES, extname(path));

export function riskyCode(file: string, text: string): Observation[] {
  const language = LANGUAGES[extname(file)];
  const rules = Object.entries(RULES).filter(([, { hint }]) => hint.test(text));
  if (!language || rules.length === 0) return [];
  const root = parse(language, text).root();
  return rules.flatMap(([name, { severity, title, rule }]) =>
    root.findAll({ rule }).map((node) => {
      return { rule: name, severity, category: 'risky_code', title, file, line: node.range().start.line + 1 } as const;
    }),
  );
}
