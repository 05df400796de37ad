import { applyDecorators, createParamDecorator, SetMetadata, type ExecutionContext } from '@nestjs/common';
import { ApiBearerAuth, ApiExtension } from '@nestjs/swagger';
import type { Request } from 'express';
import { ROLES, type Principal, type Role } from '../../domain/principal.js';

export const PERMISSION = 'launchgate:permission';
export type Permission = 'public' | readonly Role[];

export interface AuthenticatedRequest extends Request {
  actor?: Principal;
  /** For a request that stays open. Rejects once its key has expired or been revoked. */
  authenticateAgain?: () => Promise<Principal>;
}

/** The caller needs one of these roles. A route that declares nothing is refused to everyone. */
export function Requires(...roles: [Role, ...Role[]]): MethodDecorator {
  return applyDecorators(SetMetadata(PERMISSION, roles), ApiBearerAuth(), ApiExtension('x-roles', roles));
}

export function RequiresAnyRole(): MethodDecorator {
  return Requires(...ROLES);
}

export function Public(): MethodDecorator {
  return applyDecorators(SetMetadata(PERMISSION, 'public'), ApiExtension('x-public', true));
}

export const Actor = createParamDecorator(
  (_: unknown, context: ExecutionContext) => context.switchToHttp().getRequest<AuthenticatedRequest>().actor,
);
