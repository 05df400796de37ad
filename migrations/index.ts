import { PlansRunsAndKeys1798156800000 } from './1798156800000-plans-runs-and-keys.js';

/** A released migration is never edited. */
export const MIGRATIONS = [PlansRunsAndKeys1798156800000];
