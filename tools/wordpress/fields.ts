import { z } from 'zod';
import { ownName } from '../tenant-scope.js';

export const siteName = ownName.describe("The site's name within the tenant, such as the plan's id.");

export const title = z.string().trim().min(1).max(200).describe('Plain text, shown as typed.');

export const pageTitles = z.array(title).max(200);

export const themeName = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]*$/, "use the name of the theme's folder, such as twentytwentythree");

export const measurementId = z.string().regex(/^G-[A-Z0-9]{4,20}$/, 'use a measurement id such as G-AB12CD34EF');

/** What a tool that takes a setting back returns. */
export const takenBack = z.object({ site_exists: z.boolean() });
