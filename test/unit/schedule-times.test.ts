import { expect, it } from '@jest/globals';
import { firingKey, firingsAfter, SCHEDULE_FIELDS } from '../../src/domain/schedule.js';

const next = (cron, time_zone, after, count) =>
  firingsAfter({ cron, time_zone }, new Date(after), count).map((time) => time.toISOString().slice(5, 16));

it('reads a line and a zone as people type them', () => {
  expect(SCHEDULE_FIELDS.cron.parse(' 0  9\t* JUL  WED ')).toBe('0 9 * jul wed');
  expect(SCHEDULE_FIELDS.cron.parse('0 9 * * thu')).toBe('0 9 * * thu');
  expect(SCHEDULE_FIELDS.cron.parse('@Weekly')).toBe('@weekly');
  const zones = [' europe/berlin', 'Europe/BERLIN', 'utc', 'Asia/Kolkata', 'America/Argentina/Buenos_Aires'];
  expect(zones.map((zone) => SCHEDULE_FIELDS.time_zone.parse(zone))).toEqual([
    'Europe/Berlin',
    'Europe/Berlin',
    'UTC',
    ...zones.slice(3),
  ]);
});

it.each([
  ['0 9 * *', 'write five fields'],
  ['', 'write five fields'],
  ['61 9 * * *', 'write five fields'],
  ['* * * * * *', 'at most once a minute'],
  ['0 0 L * *', 'not supported'],
  ['0 0 * * 5L', 'not supported'],
  ['0 0 * * mon#2', 'not supported'],
  ['H 0 * * *', 'not supported'],
  ['0 0 30 feb *', 'day'],
  ['0 0 31 feb,apr *', 'day'],
])('refuses the line "%s"', (cron, fault) => {
  expect(SCHEDULE_FIELDS.cron.safeParse(cron).error.issues[0].message).toContain(fault);
});

it.each(['CET', 'EST', '+02:00', 'Berlin', 'Europe/Nowhere'])('refuses the zone "%s"', (zone) => {
  expect(SCHEDULE_FIELDS.time_zone.safeParse(zone).error.issues[0].message).toContain('such as Europe/Berlin');
});

it('keeps the local hour across a change of the clocks', () => {
  expect(next('0 9 * * mon', 'Europe/Berlin', '2027-03-20', 2)).toEqual(['03-22T08:00', '03-29T07:00']);
});

it('passes over a time that does not exist', () => {
  expect(next('30 2 * * *', 'Europe/Berlin', '2027-03-27', 2)).toEqual(['03-27T01:30', '03-29T00:30']);
});

it('fires a set hour once where the clocks go back, and an hourly schedule each hour', () => {
  expect(next('30 2 * * *', 'Europe/Berlin', '2027-10-31', 2)).toEqual(['10-31T00:30', '11-01T01:30']);
  const second = new Date('2027-10-31T01:30Z');
  expect(firingKey({ cron: '30 2 * * *', time_zone: 'Europe/Berlin' }, second)).toBe('2027-10-31T00:30:00.000Z');
  expect(next('30 * * * *', 'Europe/Berlin', '2027-10-31', 3)).toEqual(['10-31T00:30', '10-31T01:30', '10-31T02:30']);
});

it('fires on either kind of day where both are given, and takes 0 and 7 for Sunday', () => {
  expect(next('0 0 5 * sun', 'UTC', '2027-01-01', 3)).toEqual(['01-03T00:00', '01-05T00:00', '01-10T00:00']);
  for (const day of [0, 7]) expect(next(`0 0 * * ${day}`, 'UTC', '2027-01-01', 1)).toEqual(['01-03T00:00']);
});
