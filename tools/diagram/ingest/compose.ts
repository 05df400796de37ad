import { parseDocument } from 'yaml';
import { z } from 'zod';
import type { Arrow, Graph } from '../graph.js';

const ListOrMap = z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())]).catch([]);
const Service = z.object({
  image: z.string().catch(''),
  depends_on: ListOrMap,
  links: ListOrMap,
  environment: ListOrMap,
});
const ComposeFile = z.object({ services: z.record(z.string(), Service.catch(Service.parse({}))) });

/** A setting that names where another service is, such as `DB_HOST=db` or `URL=postgres://app:pw@db:5432/app`. */
const HOST_IN = [/(?:\/\/|@)([\w.-]+)(?=[:/?]|$)/g, /[=,]([\w.-]+):\d+/g, /^\w*(?:HOST|SERVER|ADDR)\w*=([\w.-]+)$/gi];

/** Services, and which needs or names which. Only their names are taken, so no setting's value reaches the diagram. */
export function composeGraph(file: string, text: string): Graph {
  const document = parseDocument(text, { merge: true });
  const [error] = document.errors;
  // The parser's own message quotes the line, which may hold a password.
  if (error) throw new Error(`${file}:${error.linePos?.[0].line}:${error.linePos?.[0].col}: this is not valid YAML.`);
  const { services = {} } = ComposeFile.safeParse(document.toJS()).data ?? {};
  if (Object.keys(services).length === 0) throw new Error(`${file} has no services.`);

  const arrows = Object.entries(services).flatMap(([from, { depends_on, links, environment }]): Arrow[] => {
    const needed = [depends_on, links].flatMap((some) => (Array.isArray(some) ? some.map(String) : Object.keys(some)));
    const settings = Array.isArray(environment)
      ? environment
      : Object.entries(environment).map((pair) => pair.join('='));
    const hosts = settings.flatMap((setting) =>
      HOST_IN.flatMap((form) => [...String(setting).slice(0, 2000).matchAll(form)].map(([, host = '']) => host)),
    );
    const others = new Set([...needed.map((name) => name.replace(/:.*/, '')), ...hosts]);
    return [...others].filter((to) => to !== from && Object.hasOwn(services, to)).map((to) => ({ from, to }));
  });
  return { nodes: Object.entries(services).map(([name, { image }]) => ({ name, like: image })), arrows };
}
