import { matchesGlob } from './glob.js';

const NAMES = {
  plan: 'created revised rejected cancelled expired held release_proposed released',
  decision: 'recorded',
  approval: 'given refused',
  run: 'approved started paused resumed stopping rolling_back interrupted restarted finished',
  module: 'changed',
  step: `started completed failed retrying reconciling reconcile_started unknown late_answer skipped cancelled
    resolution_proposed resolved undone waiting responded question_withdrawn polled delayed`,
  lookup: 'started completed failed',
  model: 'called',
  secret: 'revealed',
  schedule: 'fired',
};

/** Every `type` that a plan's chain can hold. A test compares it with what the source records. */
export const EVENT_TYPES = Object.entries(NAMES).flatMap(([family, names]) =>
  names.split(/\s+/).map((name) => `${family}.${name}`),
);

export function eventTypesLike(glob: string): string[] {
  return EVENT_TYPES.filter((type) => matchesGlob(glob, type));
}
