import { existsSync } from 'node:fs';
import { chmod, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runProgram } from '../../../src/platform/host/run-program.js';
import type { TextFile } from '../../git/commit-files.js';
import { scopedName } from '../../tenant-scope.js';
import { siteUrl, type SiteRecords } from '../../website/site-records.js';
import { writeFiles } from '../../website/text-files.js';
import { NoSuchSite, refuseIfAny, type HostReport, type PlannedSite } from '../../website/website.js';
import { themeObstacle } from '../commanded-site.js';
import { ContainerSite, type SiteRequest } from '../containers/container-site.js';
import { newSecret, SECRET_NAMES } from '../containers/containers.js';
import type { Docker } from '../settings.js';
import { composeFiles, PORT_VARIABLE } from './compose-file.js';
import { compose, engineVersion } from './engine.js';

/** Stands in for the site's port where the project is only validated. */
const ANY_PORT = 8080;

/** WordPress as a Compose project in the data folder. The engine keeps it running, with or without Launchgate. */
export class ComposeSite extends ContainerSite {
  private readonly id: string;
  private readonly folder: string;

  constructor(
    request: SiteRequest,
    private readonly docker: Docker,
    private readonly records: SiteRecords,
  ) {
    super(request);
    this.id = scopedName(request.tenant, request.name);
    this.folder = join(records.folder, this.id);
  }

  async check(planned: PlannedSite): Promise<HostReport> {
    const [{ content }] = await this.deploymentFiles(planned);
    const engine = await engineVersion(this.docker).catch((error: Error) => error);
    const invalid = await compose(this.docker, ANY_PORT, ['--file=-', 'config', '--quiet'], content).then(
      () => undefined,
      (error: Error) => `Compose 2 or later is needed, as "local_docker.compose". ${error.message}`,
    );
    refuseIfAny('Docker', [
      engine instanceof Error && engine.message,
      invalid,
      themeObstacle(planned, this.request.images.themes),
    ]);
    return { found: `Docker ${String(engine)}, and a Compose that accepts the project` };
  }

  deploy(planned: PlannedSite): Promise<string> {
    return this.records.exclusively(this.id, async () => {
      const port = (await this.records.read(this.id))?.port ?? (await this.records.newPort());
      // Before the engine is asked for anything, so that whatever it makes is found by an undo.
      await this.records.write(this.id, { port, whole: true });
      const env = { path: '.env', content: `${PORT_VARIABLE}=${port}\n` };
      await writeFiles(this.folder, [...(await this.deploymentFiles(planned)), env]);
      await runProgram('chmod', ['-R', 'a+rX', join(this.folder, 'launchgate')]);
      await this.makeSecrets();
      await compose(this.docker, port, [
        `--file=${join(this.folder, 'compose.yaml')}`,
        'up',
        '--detach',
        '--quiet-pull',
      ]);
      return siteUrl({ port });
    });
  }

  remove(): Promise<boolean> {
    return this.records.exclusively(this.id, async () => {
      const record = await this.records.read(this.id);
      if (!record) return false;
      const file = join(this.folder, 'compose.yaml');
      if (existsSync(file)) {
        await compose(this.docker, record.port, [`--file=${file}`, 'down', '--volumes', '--remove-orphans']);
      }
      await rm(this.folder, { recursive: true, force: true });
      await this.records.remove(this.id);
      return true;
    });
  }

  /** `up` has already waited for the database and the installation. */
  protected pending(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  protected async access(): Promise<{ url: string; password: string }> {
    const record = await this.records.read(this.id);
    if (!record) throw new NoSuchSite(this.request.name, "in this machine's Docker", 'wordpress.deploy');
    return {
      url: siteUrl(record),
      password: await readFile(join(this.folder, 'secrets/application-password'), 'utf8'),
    };
  }

  protected deploymentFiles({ title = '' }: PlannedSite): Promise<[TextFile, ...TextFile[]]> {
    return composeFiles(this.instance, title, this.request.images);
  }

  /** Compose mounts each file as it is, so the containers' users must be able to read it. Its folder is private. */
  private async makeSecrets(): Promise<void> {
    const folder = join(this.folder, 'secrets');
    await mkdir(folder, { recursive: true, mode: 0o700 });
    for (const file of SECRET_NAMES.map((name) => join(folder, name)).filter((path) => !existsSync(path))) {
      await writeFile(`${file}.draft`, newSecret(), { flush: true });
      await chmod(`${file}.draft`, 0o644);
      await rename(`${file}.draft`, file);
    }
  }
}
