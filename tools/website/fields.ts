import { z } from 'zod';

export const title = z.string().trim().min(1).max(200).describe('Plain text, shown as typed.');

export const pageTitles = z.array(title).max(200);

export const themeName = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]*$/, "use the name of the theme's folder, such as twentytwentythree");

export const measurementId = z.string().regex(/^G-[A-Z0-9]{4,20}$/, 'use a measurement id such as G-AB12CD34EF');

export const subdomain = z
  .string()
  .regex(/^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/, 'use up to 63 lower-case letters, digits and "-"')
  .describe("On Kubernetes, what stands for {name} in the operator's site_url.");

/** What a tool that takes a setting back returns. */
export const takenBack = z.object({ site_exists: z.boolean() });
