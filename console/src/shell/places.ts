import { PLAN_PLACES } from '../pages/plan-places';
import { PLATFORM_PLACES } from '../pages/platform-places';

export const PLACES = [...PLAN_PLACES, ...PLATFORM_PLACES];
