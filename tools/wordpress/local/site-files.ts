import { mkdir, readdir, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { giveToServers } from '../../../src/platform/host/server-folder.js';
import { writeFiles } from '../../website/text-files.js';
import { THEMES } from '../requirements.js';
import { siteCode } from '../site-code.js';

/** The folders that hold a site's own data. */
export async function makeSiteFolders(folder: string): Promise<void> {
  for (const name of ['database', 'temporary', 'uploads']) await mkdir(join(folder, name), { recursive: true });
  await giveToServers(folder);
}

/**
 * Builds `scripts/` and `public/` afresh. Neither holds data: `public/` is made of links to the shared WordPress, so an
 * update of its package reaches every site.
 */
export async function linkSiteCode(folder: string, core: string): Promise<void> {
  const [scripts, root] = [join(folder, 'scripts'), join(folder, 'public')];
  const content = join(root, 'wp-content');
  for (const path of [scripts, root]) await rm(path, { recursive: true, force: true });
  await writeFiles(scripts, await siteCode('local', THEMES));
  await mkdir(join(content, 'plugins'), { recursive: true });

  for (const name of await readdir(core)) {
    if (/^(index\.php|wp-(?!config|content).*)$/.test(name)) await symlink(join(core, name), join(root, name));
  }
  await symlink('../scripts/wp-config.php', join(root, 'wp-config.php'));
  await symlink('../../scripts/must-use', join(content, 'mu-plugins'));
  await symlink('../../uploads', join(content, 'uploads'));
  await symlink(join(core, 'wp-content/themes'), join(content, 'themes'));
  for (const path of [scripts, root]) await giveToServers(path);
}
