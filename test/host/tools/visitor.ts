import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'node-html-parser';

export const visit = async (url, headers = {}) => parse(await (await fetch(url, { headers })).text());

export async function navigation(url) {
  return (await visit(url)).querySelectorAll('header nav a').map((link) => link.text.trim());
}

export async function publishedPages(url) {
  const pages = await (await fetch(`${url}/?rest_route=/wp/v2/pages&per_page=100`)).json();
  return pages.map((page) => ({ id: page.id, title: parse(page.title.rendered).text, modified: page.modified_gmt }));
}

/** Logs in through the form. Undefined if the password is refused. */
export async function logIn(url, password, user = 'admin') {
  const response = await fetch(`${url}/wp-login.php`, {
    method: 'POST',
    body: new URLSearchParams({ log: user, pwd: password }),
    redirect: 'manual',
  });
  if (response.status !== 302) return undefined;
  const cookie = response.headers
    .getSetCookie()
    .map((line) => line.split(';')[0])
    .join('; ');
  return {
    cookie,
    async rest(route, body) {
      const nonce = await fetch(`${url}/wp-admin/admin-ajax.php?action=rest-nonce`, { headers: { cookie } });
      const answer = await fetch(`${url}/wp-json/wp/v2/${route}`, {
        method: body ? 'POST' : 'GET',
        headers: { cookie, 'x-wp-nonce': await nonce.text(), 'content-type': 'application/json' },
        body: JSON.stringify(body),
      });
      if (!answer.ok) throw new Error(`${route}: ${await answer.text()}`);
      return answer.json();
    },
  };
}

export async function isUp(url) {
  return fetch(url).then(
    async (response) => response.ok && (await response.text()).includes('Welcome to'),
    () => false,
  );
}

/** The test's own time limit ends a wait that never succeeds. */
export async function until(condition) {
  while (!(await condition())) await sleep(25, undefined, { ref: false });
}
