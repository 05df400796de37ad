import { z } from 'zod';
import type { Json } from './json.js';

/** For values that a JSON or YAML parser produced, so that walking them again would only cost time. */
export const JsonValue = z.unknown() as z.ZodType<Json, Json>;
export const JsonMap = z.record(z.string(), JsonValue);
