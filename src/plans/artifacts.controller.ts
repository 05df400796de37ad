import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { MoreThan } from 'typeorm';
import { z } from 'zod';
import { closed } from '../domain/faults.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, RequiresAnyRole } from '../platform/http/permissions.js';
import { PAGE_QUERY, pageOf, pageSchema, positionIn, type Page, type PageQuery } from '../platform/paging.js';
import { Plans } from './plans.js';
import { ArtifactRow, FileRow } from './tables/artifact.rows.js';

const Artifact = z
  .object({
    number: z.number(),
    run: z.number(),
    step_id: z.string(),
    name: z.string(),
    mime_type: z.string(),
    bytes: z.number(),
    hash: z.string().describe("Also in the step's event"),
    created_at: z.iso.datetime(),
    url: z.string().describe('The path that downloads it'),
  })
  .meta({ id: 'Artifact' });
type Artifact = z.infer<typeof Artifact>;

/** A tool chose the bytes and their type, so a browser must never run them as a page of this service. */
const DOWNLOAD_HEADERS = { 'content-security-policy': "sandbox; default-src 'none'", 'cache-control': 'no-store' };

@Controller('v1/projects')
export class ArtifactsController {
  constructor(private readonly plans: Plans) {}

  @Get(':plan_id/artifacts')
  @RequiresAnyRole()
  @Answers("List the files that a plan's tools returned", pageSchema(Artifact))
  list(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Query({ schema: closed(PAGE_QUERY) }) { limit, cursor }: PageQuery,
  ): Promise<Page<Artifact>> {
    return this.plans.read(actor, id, async (plan, sql) => {
      const where = { plan_id: plan.id, number: MoreThan(positionIn(cursor, z.int32()) ?? 0) };
      const rows = await sql.find(ArtifactRow, { where, order: { number: 'ASC' }, take: limit + 1 });
      return pageOf(rows.map(viewOf), limit, ({ number }) => number);
    });
  }

  @Get(':plan_id/artifacts/:number')
  @RequiresAnyRole()
  @Answers('Download an artifact')
  async download(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Param('number') written: string,
    @Res() response: Response,
  ): Promise<void> {
    const { name, mime_type, content } = await this.plans.read(actor, id, async ({ id: plan_id }, sql) => {
      const { data: number } = z.int32().safeParse(Number(written));
      const artifact = number && (await sql.findOneBy(ArtifactRow, { plan_id, number }));
      if (!artifact)
        throw new Refusal('not_found', 'The plan has no such artifact. GET its artifacts for their numbers.');
      return { ...artifact, ...(await sql.findOneByOrFail(FileRow, { plan_id, hash: artifact.hash })) };
    });
    response.attachment(name).type(mime_type).set(DOWNLOAD_HEADERS).send(content);
  }
}

function viewOf({ plan_id, tenant, created_at, ...artifact }: ArtifactRow): Artifact {
  return {
    ...artifact,
    created_at: created_at.toISOString(),
    url: `/v1/projects/${plan_id}/artifacts/${artifact.number}`,
  };
}
