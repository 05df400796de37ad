import { bold, cyan, dim, green, red } from './terminal.js';

const TITLE = 'Fall Promo';
const PROMPT = `Create a WordPress campaign site called "${TITLE}", admin is web@example.com`;
/** Any other question gets its default. */
const ANSWERS = { hosting_target: 'local', pages: ['About', 'Offers'] };

const show = (value) => (value?.$secret ? 'a generated secret' : [value].flat().join(', '));

/** From the sentence to a site that answers. Returns the finished plan; throws if any part goes wrong. */
export async function buildSite(api, narrator) {
  let plan = await ask(api, narrator);
  plan = await answerQuestions(api, narrator, plan);
  await reviewAndApprove(api, narrator, plan);
  plan = await watchRun(api, narrator, plan);
  await visitSite(narrator, plan);
  return plan;
}

async function ask(api, narrator) {
  narrator.section('Ask', 'POST /v1/projects/analyze');
  narrator.say(cyan(`> ${PROMPT}`));
  const plan = await api.analyze({ prompt: PROMPT });
  if (!plan.capsule) throw new Error('No capsule fits the sentence. Check that capsules/ holds website_build_v1.');
  narrator.table([
    ['Objective', plan.objective],
    ['Capsule', plan.capsule],
    ...Object.entries(plan.answers).map(([id, { value, source }]) => [id, `${show(value)} ${dim(`(${source})`)}`]),
    ...plan.tool_suggestions.map(({ type, chosen, reason }) => [type, `${chosen ?? 'none'} ${dim(`(${reason})`)}`]),
  ]);
  return plan;
}

async function answerQuestions(api, narrator, plan) {
  narrator.section('Answer what is missing', 'POST /v1/projects/{id}/intake');
  while (plan.next_question) {
    const { question_id: id, prompt, quick_replies: choices, default: fallback } = plan.next_question;
    const answer = ANSWERS[id] ?? fallback;
    narrator.say(`${prompt}${choices?.length ? dim(`  [${choices.join(' | ')}]`) : ''}`);
    narrator.say(cyan(`> ${answer == null ? '(left empty)' : show(answer)}`));
    const reply = answer == null ? { accept_defaults: true } : { answers: { [id]: answer } };
    plan = await api.answer(plan.plan_id, reply);
    if (plan.next_question?.question_id === id) throw new Error(`The demo has no answer for "${prompt}" (${id}).`);
  }
  return plan;
}

async function reviewAndApprove(api, narrator, plan) {
  narrator.section('Review the manifest', 'GET /v1/projects/{id}/preview');
  const { summary, digest, problems } = await api.preview(plan.plan_id);
  narrator.say(summary);
  if (problems.length > 0) {
    throw new Error(`The plan cannot be approved:\n${problems.map(({ message }) => message).join('\n')}`);
  }
  narrator.section('Approve exactly that', 'POST /v1/projects/{id}/approve');
  await api.approve(plan.plan_id, { digest });
  narrator.say(digest);
}

async function watchRun(api, narrator, { plan_id: id }) {
  narrator.section('Watch it run', 'GET /v1/projects/{id}/events');
  const started = new Map();
  for await (const { type, at, data } of api.events(id)) {
    if (type === 'step.started') started.set(data.step_id, { title: data.title ?? data.step_id, at });
    const step = started.get(data?.step_id) ?? { title: data?.step_id, at };
    const took = dim(`${((Date.parse(at) - Date.parse(step.at)) / 1000).toFixed(1)} s`);
    if (type === 'step.started') narrator.say(dim(`… ${step.title}`));
    if (type === 'step.completed') narrator.say(`${green('✓')} ${step.title}  ${took}`);
    if (type === 'step.failed' || type === 'step.unknown') {
      narrator.say(`${red('✗')} ${step.title}  ${took}`);
      // The run may now wait for a person, and then no run.finished would come.
      const { steps } = await api.plan(id);
      if (steps.some(hasGoneWrong)) break;
    }
    if (type === 'run.finished') break;
  }
  const plan = await api.plan(id);
  if (plan.status === 'completed') return plan;
  const reasons = plan.steps.filter(hasGoneWrong).map((step) => `  ${step.id}: ${step.result?.error?.message}`);
  throw new Error([`The run did not complete; plan ${id} is ${plan.status}.`, ...reasons].join('\n'));
}

const hasGoneWrong = ({ status }) => status === 'failed' || status === 'unknown';

async function visitSite(narrator, { outputs }) {
  narrator.section('Visit the site', `GET ${outputs.site_url}`);
  const response = await fetch(outputs.site_url, { signal: AbortSignal.timeout(30_000) });
  const home = await response.text();
  const lacking = [TITLE, ...ANSWERS.pages].filter((text) => !home.includes(text));
  if (!response.ok || lacking.length > 0) {
    throw new Error(`${outputs.site_url} answered ${response.status}, and its home page lacks: ${show(lacking)}`);
  }
  narrator.say(`${green('✓')} The home page shows ${bold(TITLE)}, ${ANSWERS.pages.join(' and ')}`);
}

export async function showAddresses({ api, info, signIn }, narrator, { plan_id, url, outputs, run }) {
  const params = { path: { plan_id, reference: outputs.admin_password.$secret } };
  const { data: password } = await api.http.POST('/v1/projects/{plan_id}/secrets/{reference}/reveal', { params });
  narrator.section('It is yours');
  narrator.table([
    ['Site', bold(outputs.site_url)],
    ['Log in', outputs.admin_url],
    ['User', outputs.admin_user],
    ['Password', password.value],
    ['The plan', url + signIn],
    ['The run', run.temporal_url],
    ['API docs', `${info.api_url}/docs`],
  ]);
}
