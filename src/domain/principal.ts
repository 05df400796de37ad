import { ShortName } from './short-name.js';

export const ROLES = ['requester', 'approver', 'operator', 'auditor', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** Who is acting. */
export interface Principal {
  subject: string;
  tenant: string;
  roles: readonly Role[];
  groups: readonly string[];
  /** Whoever made its key, whoever made theirs, and so on. The ban on self-approval follows this line. */
  made_by: readonly string[];
  /** Globs over `<server>.<tool>`: the only tools that its plans may call. */
  tools?: readonly string[];
  /** What it came in with: `key:<id>`, `oidc:<issuer>` or `admin_key`. */
  credential: string;
  /** When its key expires. No key that it makes lasts longer. */
  expires_at?: Date;
  /** It holds `LAUNCHGATE_ADMIN_KEY`. */
  is_root?: boolean;
}

/** The actor of events that no request caused. No key can have a subject with this prefix. */
export const SYSTEM_PREFIX = 'system:';
/** Who gives an automatic approval. */
export const POLICY_ACTOR = `${SYSTEM_PREFIX}policy`;

/** Of a subject, a tenant or a group. */
export const Name = ShortName.regex(/^[^\p{Cc}\p{Cf}\p{Cs}]*$/u, { error: 'holds a control character; remove it' });

export const Subject = Name.refine((subject) => !subject.startsWith(SYSTEM_PREFIX), {
  error: `may not start with "${SYSTEM_PREFIX}"`,
});

export function hasRole({ roles }: Principal, role: Role): boolean {
  return roles.includes(role) || roles.includes('admin');
}

/** `allowed` is undefined where everyone may. */
export function isAmong(actor: Principal, allowed: readonly string[] | null | undefined): boolean {
  return !allowed || hasRole(actor, 'admin') || allowed.some((group) => actor.groups.includes(group));
}
