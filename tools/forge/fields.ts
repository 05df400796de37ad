import { z } from 'zod';

/** It is safe as one segment of a path. */
export const Name = z.string().regex(/^\.?\w[\w.-]{0,99}$/, 'use up to 100 letters, digits, "-", "_" and "."');

export const repository = Name.describe("Its name within the forge's organization.");
export const username = Name.describe("The account's name on the forge.");
export const team = z.string().trim().min(1).max(255).describe("A team of the forge's organization.");

/** Weakest first. */
export const PERMISSIONS = ['read', 'write', 'admin'] as const;
export const Permission = z.enum(PERMISSIONS);
export type Permission = z.infer<typeof Permission>;

export const Removal = z.object({
  removed: z.boolean().describe('False if this plan did not make it, or it is already gone.'),
});

/** Forges ignore the letter case of names and addresses. */
export function isSameName(left: string, right: string): boolean {
  return left.toLowerCase() === right.toLowerCase();
}
