import type { Request, Response } from 'express';

export function wantsEventStream(request: Request): boolean {
  return request.headers.accept?.includes('text/event-stream') ?? false;
}

export function openEventStream(response: Response): void {
  response.setHeader('content-type', 'text/event-stream');
  response.writeHead(200, { 'cache-control': 'no-store', 'x-accel-buffering': 'no' });
}

export function isEventStream(response: Response): boolean {
  return response.getHeader('content-type') === 'text/event-stream';
}

/** JSON has no bare line break, so no text in `data` can pass for a further event. */
export function streamEvent(name: string, data: unknown, id?: number): string {
  return `${id === undefined ? '' : `id: ${id}\n`}event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;
}
