/** Every operation of an OpenAPI document, with the smallest body that its schema takes. */
export function routesOf(document) {
  const smallest = (schema) => {
    if (schema.$ref) return smallest(document.components.schemas[schema.$ref.split('/').at(-1)]);
    if (schema.anyOf ?? schema.oneOf) return smallest((schema.anyOf ?? schema.oneOf)[0]);
    if (schema.enum) return schema.enum[0];
    if (schema.type === 'array') return Array.from({ length: schema.minItems ?? 0 }, () => smallest(schema.items));
    if (schema.type !== 'object') return { integer: 1, number: 1, boolean: true }[schema.type] ?? 'x';
    return Object.fromEntries((schema.required ?? []).map((key) => [key, smallest(schema.properties[key])]));
  };
  return Object.entries(document.paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => {
      const schema = operation.requestBody?.content['application/json'].schema;
      return {
        ...{ name: `${method.toUpperCase()} ${path}`, method: method.toUpperCase(), path },
        ...{ roles: operation['x-roles'], isPublic: operation['x-public'] === true, body: schema && smallest(schema) },
      };
    }),
  );
}

/** Tries a route as JSON and, if it is a GET, as a stream too. `values` fills the parameters of its path. */
export async function tryRoute(api, { name, method, path, body }, values) {
  const filled = path.replace(/\{(\w+)\}/g, (_, parameter) => {
    if (!(parameter in values)) throw new Error(`${name}: give the walk a value for {${parameter}}`);
    return values[parameter];
  });
  const replies = [];
  for (const accept of method === 'GET' ? ['application/json', 'text/event-stream'] : ['application/json']) {
    const headers = { accept, ...(api.key && { authorization: `Bearer ${api.key}` }) };
    const response = await fetch(api.url + filled, { method, headers, body: body && JSON.stringify(body) });
    const isStream = response.headers.get('content-type') === 'text/event-stream';
    if (isStream) await response.body.cancel();
    replies.push({ name, status: response.status, isStream, text: isStream ? '' : await response.text() });
  }
  return replies;
}
