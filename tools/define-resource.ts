import { ResourceNotFoundError, ResourceTemplate } from '@modelcontextprotocol/server';
import type { Tool } from './define-tool.js';
import { ToolCall } from './tool-call.js';

export interface Shown {
  /** Sent as JSON. */
  content: object;
  /** The ids of the plans whose data it shows. Launchgate shows it only to someone who may read each of them. */
  plans: readonly (string | null | undefined)[];
}

interface ResourceDefinition<Store> {
  name: string;
  description: string;
  /** An RFC 6570 template. Its scheme is the server's name, with `-` for `_`. */
  uri: string;
  /** Undefined where the tenant has no such thing. */
  read(variables: Record<string, string | undefined>, store: Store): Promise<Shown | undefined>;
}

/** Listed among a server's tools, and like them handed only the reading tenant's store. */
export function defineResource<Store>(resource: ResourceDefinition<Store>): Tool<Store> {
  const mimeType = 'application/json';
  const template = new ResourceTemplate(resource.uri, { list: undefined });
  const config = { description: resource.description, mimeType };

  return (server, storeOf) => {
    server.registerResource(resource.name, template, config, async ({ href: uri }, variables, context) => {
      const { tenant } = new ToolCall(context.mcpReq);
      const texts = Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, String(value)]));
      const shown = tenant === undefined ? undefined : await resource.read(texts, storeOf(tenant));
      if (!shown) throw new ResourceNotFoundError(uri);
      const _meta = { 'launchgate/plan_ids': [...new Set(shown.plans.filter(Boolean))] };
      return { contents: [{ uri, mimeType, text: JSON.stringify(shown.content), _meta }] };
    });
  };
}
