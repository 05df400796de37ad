import type { BuiltInServer } from '../built-in-server.js';
import { inputOf } from '../declared-tool.js';
import { defineTool, serverWith, type Tool } from '../define-tool.js';
import { sendRequest } from '../send-request.js';
import { buildRequest } from './build-request.js';
import { HttpResult, readAnswer } from './read-answer.js';
import { HttpSettings, type Declaration } from './settings.js';

/** An HTTP API as tools. A call can reach only what the operator has declared. */
export function httpServer(): BuiltInServer<HttpSettings> {
  return {
    name: 'http',
    description: 'Sends the requests that the operator has declared to an HTTP API.',
    settings: HttpSettings,
    credentials: ['auth', 'headers'],
    mixed: ['auth', 'headers'],
    createServer: (settings) => serverWith('http', Object.entries(settings.tools).map(toolOf), () => settings),
  };
}

function toolOf([name, tool]: [string, Declaration]): Tool<HttpSettings> {
  return defineTool({
    name,
    title: tool.title ?? name,
    description: tool.description ?? `${tool.method} ${tool.path}`,
    effect: tool.effect,
    repeatable: tool.effect === 'read' || tool.idempotent || tool.idempotency_header !== undefined,
    openWorld: true,
    input: inputOf(tool.schema),
    output: HttpResult,
    run: async (input, settings: HttpSettings, call) =>
      readAnswer(tool, await sendRequest({ ...buildRequest(settings, tool, input, call), signal: call.signal })),
  });
}
