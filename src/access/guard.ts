import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { hasRole, ROLES, type Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { PERMISSION, type AuthenticatedRequest, type Permission } from '../platform/http/permissions.js';
import type { Logger } from '../platform/log.js';
import type { Keys } from './keys.js';
import type { RateLimits } from './rate-limits.js';
import type { Tokens } from './tokens.js';

/** Stands before every route. One that declares no permission is refused. */
export class Guard implements CanActivate {
  constructor(
    private readonly keys: Keys,
    private readonly tokens: Tokens,
    private readonly rateLimits: RateLimits,
    private readonly log: Logger,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const permission = Reflect.getMetadata(PERMISSION, context.getHandler()) as Permission | undefined;
    if (permission === 'public') return true;
    const request = context.switchToHttp().getRequest<AuthenticatedRequest>();
    request.authenticateAgain = async () =>
      narrowed(await this.authenticate(request.headers.authorization), request.headers['launchgate-role']);
    const actor = await request.authenticateAgain();
    await this.rateLimits.count(actor, request.res);
    if (!permission?.some((role) => hasRole(actor, role))) {
      const { tenant, subject, credential } = actor;
      this.log.warn(
        { tenant, subject, credential, method: request.method, path: request.path },
        'refused for its role',
      );
      throw new Refusal(
        'forbidden',
        `This needs the role ${permission?.join(' or ') ?? 'that nobody has'}, and you have: ${actor.roles.join(', ') || 'none'}.`,
      );
    }
    request.actor = actor;
    return true;
  }

  private async authenticate(header = ''): Promise<Principal> {
    const credential = /^Bearer\s+(\S.*)$/i.exec(header.trim())?.[1];
    if (!credential) throw new Refusal('unauthenticated', 'Send a key in the header "Authorization: Bearer <key>".');
    return (await this.tokens.holderOf(credential)) ?? this.keys.holderOf(credential);
  }
}

/** A caller may give up every role but one, as a client does that acts for an agent. */
function narrowed(actor: Principal, wanted: string | string[] | undefined): Principal {
  if (wanted === undefined) return actor;
  const role = ROLES.find((each) => each === wanted);
  if (!role) throw new Refusal('invalid_request', `Launchgate-Role must be one of: ${ROLES.join(', ')}.`);
  return { ...actor, roles: hasRole(actor, role) ? [role] : [], is_root: actor.is_root && role === 'admin' };
}
