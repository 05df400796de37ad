import { applyDecorators, HttpCode } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { z } from 'zod';
import { Problem } from './problems.js';

/** What a route does and what it answers with, for the response and for OpenAPI. */
export function Answers(summary: string, schema?: z.ZodType, status = 200): MethodDecorator {
  return applyDecorators(
    HttpCode(status),
    ApiOperation({ summary }),
    ApiResponse({ status, description: summary, ...(schema && { standardSchema: schema }) }),
    ApiResponse({ status: 'default', description: 'A problem, as application/problem+json', standardSchema: Problem }),
  );
}
