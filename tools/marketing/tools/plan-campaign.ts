import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { shortText, webLink } from '../../documents/fields.js';
import { CalendarEvent } from '../../documents/tools/write-calendar.js';

const DAY_MS = 86_400_000;
/** A shorter campaign gets no look at its numbers half-way, and no last call. */
const LONG_CAMPAIGN_DAYS = 7;

const Channel = z.strictObject({ title: shortText, source: shortText, medium: shortText });

const Campaign = z.strictObject({
  tag: shortText.describe('The value of utm_campaign.'),
  url: webLink.describe('Where the campaign sends people.'),
  start_date: z.iso.date(),
  end_date: z.iso.date(),
  today: z.iso.date().describe('Preparation is not dated before it.'),
  channels: z.array(Channel).min(1).max(20),
});
type Campaign = z.output<typeof Campaign>;

export const planCampaign = defineTool({
  name: 'plan_campaign',
  title: 'Work out links and dates for a campaign',
  description: 'Gives a link with UTM tags for each channel, and dated tasks. It changes nothing.',
  effect: 'read',
  input: Campaign,
  output: z.object({
    page_link: z.string().describe("For the landing page's button."),
    links: z.array(z.object({ text: z.string(), link: z.string() })),
    tasks: z.array(CalendarEvent),
  }),
  run(campaign) {
    const { start_date, end_date, channels } = campaign;
    if (end_date < start_date) throw new Error(`The campaign ends on ${end_date}, before it starts on ${start_date}.`);
    const links = channels.map(({ title, source, medium }) => ({
      text: title,
      link: tagged(campaign, source, medium),
    }));
    const page_link = tagged(campaign, 'landing_page', 'referral');
    return Promise.resolve({ page_link, links, tasks: tasksOf(campaign, links) });
  },
});

/** The rest of the query stays as it was written, and so does the fragment. */
function tagged({ url, tag }: Campaign, source: string, medium: string): string {
  const link = new URL(url);
  const kept = link.search
    .slice(1)
    .split('&')
    .filter((pair) => pair !== '' && !/^utm_(source|medium|campaign)=/.test(pair));
  const tags = new URLSearchParams({ utm_source: source, utm_medium: medium, utm_campaign: tag });
  link.search = [...kept, tags.toString()].join('&');
  return link.href;
}

function tasksOf(campaign: Campaign, links: { text: string; link: string }[]): CalendarEvent[] {
  const [start, end, today] = [
    Date.parse(campaign.start_date),
    Date.parse(campaign.end_date),
    Date.parse(campaign.today),
  ];
  const length = (end - start) / DAY_MS;
  const earliest = Math.min(today, start);
  const task = (day: number, title: string, text: string, link: string | null = null): CalendarEvent => ({
    date: new Date(Math.max(earliest, start + day * DAY_MS)).toISOString().slice(0, 10),
    title,
    text,
    link,
  });
  const whileRunning = [
    task(Math.floor(length / 2), 'Check the numbers', `Compare the channels under the tag ${campaign.tag}.`),
    task(length - 2, 'Send the last call', `Say on each channel that it ends on ${campaign.end_date}.`),
  ];
  return [
    task(-10, 'Agree on the brief', "Collect the reviewers' comments, and settle the message."),
    ...links.map(({ text, link }) => task(-5, `Prepare ${text}`, 'Write the copy, with this link.', link)),
    task(-2, 'Publish the landing page', 'Put it online, and try each tagged link.'),
    ...links.map(({ text, link }) => task(0, `Launch on ${text}`, 'Publish the copy, with this link.', link)),
    ...(length >= LONG_CAMPAIGN_DAYS ? whileRunning : []),
    task(length, 'End the campaign', 'Stop what is paid for, and take the offer down.'),
    task(length + 3, 'Report the results', 'Write down what each channel brought, against the goal.'),
  ];
}
