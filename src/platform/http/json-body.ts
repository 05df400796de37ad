import express, { type RequestHandler } from 'express';
import { fieldErrors, type Fault } from '../../domain/faults.js';
import { nestsDeeperThan, type Json } from '../../domain/json.js';
import { LIMITS } from '../../domain/limits.js';
import { Refusal } from '../../domain/refusal.js';

// Any content type is read as JSON: `curl -d` sends a form's, and no route takes anything else.
const readText = express.text({ type: () => true, limit: LIMITS.requestBytes });

/** Reads the body within the stated limits. No body is `{}`. */
export const jsonBody: RequestHandler = (request, response, next) => {
  readText(request, response, (error?: { status?: number }) => {
    try {
      if (error?.status === 413) throw new Refusal('too_large', 'A request body may be at most 1 MiB.');
      if (error?.status === 415) throw new Refusal('unsupported_media_type', 'Send the body as JSON in UTF-8.');
      if (error) throw new Refusal('invalid_request', 'The request body could not be read to its end.');
      if (/%00/.test(request.originalUrl)) throw new Refusal('invalid_request', 'The address holds a NUL character.');
      const text: unknown = request.body;
      request.body = typeof text === 'string' && text.trim() !== '' ? parse(text) : {};
      next();
    } catch (refusal) {
      next(refusal);
    }
  });
};

function parse(text: string): Json {
  let body: Json;
  try {
    body = JSON.parse(text) as Json;
  } catch (error) {
    // The parser's own message quotes the body, which may hold a secret.
    const position = /position \d+/.exec(String(error))?.[0];
    throw new Refusal('invalid_request', `The request body is not valid JSON${position ? ` (at ${position})` : ''}.`);
  }
  if (nestsDeeperThan(body, LIMITS.jsonDepth)) {
    throw new Refusal('invalid_request', `JSON may nest at most ${LIMITS.jsonDepth} levels deep.`);
  }
  const fault = firstFault(body);
  if (fault) throw Refusal.ofFields('invalid_request', fieldErrors([fault]));
  return body;
}

/** It runs before a key is checked, so it builds a path only for a fault. */
function firstFault(value: Json): Fault | undefined {
  const message = faultIn(value);
  if (message || typeof value !== 'object' || value === null) return message ? { path: [], message } : undefined;
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const fault = firstFault(key) ?? firstFault(item);
    if (fault) return { path: [key, ...fault.path], message: fault.message };
  }
  return undefined;
}

function faultIn(value: Json): string | undefined {
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    return 'this number is too large to be kept exactly; send it as text';
  }
  const isBroken = typeof value === 'string' && (value.includes('\0') || !value.isWellFormed());
  return isBroken ? 'holds a NUL character or half of a surrogate pair; remove it' : undefined;
}
