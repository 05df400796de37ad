import { Controller, Get, Query } from '@nestjs/common';
import { z } from 'zod';
import { allQuestions, toolsNamed } from '../domain/capsule/structure.js';
import { closed } from '../domain/faults.js';
import type { Principal } from '../domain/principal.js';
import { formatFault } from '../domain/yaml-file.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, Requires, RequiresAnyRole } from '../platform/http/permissions.js';
import { PAGE_QUERY, pageByName, pageSchema, type Page, type PageQuery } from '../platform/paging.js';
import { Catalog, type CatalogEntry } from './catalog.js';

const Texts = z.array(z.string());
const CapsuleView = z
  .object({
    id: z.string(),
    title: z.string(),
    description: z.string(),
    keywords: Texts,
    examples: Texts,
    modules: z.array(z.object({ id: z.string(), title: z.string(), optional: z.boolean(), depends_on: Texts })),
    questions: z.array(
      z.object({ id: z.string(), prompt: z.string().optional(), type: z.string(), required: z.boolean() }),
    ),
    tools: Texts,
  })
  .meta({ id: 'Capsule' });
type CapsuleView = z.infer<typeof CapsuleView>;

const BrokenFile = z.object({ file: z.string(), faults: Texts });
type BrokenFile = z.infer<typeof BrokenFile>;

@Controller('v1/capsules')
export class CapsulesController {
  constructor(private readonly catalog: Catalog) {}

  @Get()
  @RequiresAnyRole()
  @Answers('List the capsules that you may request', pageSchema(CapsuleView))
  list(@Actor() actor: Principal, @Query({ schema: closed(PAGE_QUERY) }) query: PageQuery): Page<CapsuleView> {
    return pageByName(this.catalog.offeredTo(actor).map(viewOf), query, ({ id }) => id);
  }

  @Get('faults')
  @Requires('operator')
  @Answers('List the capsule files that cannot be loaded', pageSchema(BrokenFile))
  faults(@Query({ schema: closed(PAGE_QUERY) }) query: PageQuery): Page<BrokenFile> {
    const files = this.catalog.broken.map(({ source, faults }) => ({
      file: source.name,
      faults: faults.map(formatFault),
    }));
    return pageByName(files, query, ({ file }) => file);
  }
}

function viewOf({ capsule }: CatalogEntry): CapsuleView {
  const { id, title, description, keywords, examples } = capsule;
  return {
    id,
    title,
    description,
    keywords,
    examples,
    modules: capsule.modules.map(({ id, title, optional, depends_on }) => ({ id, title, optional, depends_on })),
    questions: allQuestions(capsule).map(({ id, prompt, type, required }) => ({ id, prompt, type, required })),
    tools: toolsNamed(capsule.modules),
  };
}
