import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { z } from 'zod';
import { checkShape, fieldErrors } from '../../domain/faults.js';
import { Refusal } from '../../domain/refusal.js';

/** Checks `@Body({ schema })` and `@Query({ schema })`, with the messages that capsule files get. */
export class SchemaPipe implements PipeTransform {
  transform(value: unknown, { schema }: ArgumentMetadata): unknown {
    if (!(schema instanceof z.ZodType)) return value;
    const checked = checkShape(schema, value);
    if (checked.faults) throw Refusal.ofFields('invalid_request', fieldErrors(checked.faults));
    return checked.value;
  }
}
