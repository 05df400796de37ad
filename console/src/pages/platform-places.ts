import type { Place } from '../shell/place';

export const PLATFORM_PLACES: Place[] = [];
