import { describe, expect, it } from '@jest/globals';
import { readPrompt } from '../../src/planner/read-prompt.js';
import { CapsuleRanker } from '../../src/planner/rank-capsules.js';
import { capsuleOf } from '../support/capsules.js';

const onboarding = capsuleOf(`
id: onboarding
title: Employee onboarding
keywords: [onboarding, new hire]
intake_schema:
  - { id: employee_name }
  - { id: start_date, type: date }
  - { id: manager_email, type: email }
  - { id: buddy_email, type: email }
steps: []`);

const shop = capsuleOf(`
id: shop
title: Web shop
keywords: [shop, storefront]
not_for: [shop sign]
modules:
  - id: store
    questions:
      - { id: title, extract: { cues: [called], quoted: true } }
      - { id: region, type: select, options: [{ value: eu, label: Europe }, asia, no] }
      - { id: payments, type: multi_select, options: [card, invoice, paypal] }
      - { id: products, type: list }
      - { id: budget, type: number }
      - { id: seats, type: number }
      - { id: gift_wrap, type: boolean }
      - { id: coupon, required: false, extract: { pattern: 'SAVE[0-9]+' } }
      - { id: admin_password, type: secret }
  - { id: analytics, optional: true }
  - { id: reviews, optional: true }`);

describe('ranking', () => {
  const entries = [onboarding, shop].map((capsule) => ({ capsule, text: '' }));
  const chosen = (prompt, offered = entries) =>
    new CapsuleRanker([onboarding, shop]).rank(prompt, offered).chosen?.capsule.id ?? null;

  it.each([
    ['We are on-boarding Mira', 'onboarding'],
    ['set up our new starter', 'onboarding'],
    ['onbaord Mira', 'onboarding'],
    ['Open two storefronts', 'shop'],
    ['Create a shop called "New hire onboarding"', 'shop'],
    ['Request a web shop', 'shop'],
    ['ofboard Mira', null],
    ['Cancel the onboarding', null],
    ['Remind me to onboard Mira', null],
    ['I need a shop of horrors for my nephew', null],
    ['The storefront impressed the judges', null],
    ['off-board Mira', null],
    ['offboard Mira', null],
    ['Delete the shop', null],
    ['Create a shop sign', null],
    ['Why is the shop so slow?', null],
    ["Don't onboard Mira", null],
    ['Buy milk and bread at the corner shop tomorrow', null],
    ['Tell me how many shops we have', null],
    ['The shop is down!', null],
    ['The old storefront has no visitors, get rid of it', null],
    ['', null],
  ])('%j -> %s', (prompt, id) => {
    expect(chosen(prompt)).toBe(id);
  });

  it('takes a capsule of one keyword for a request to write that thing', () => {
    const capsule = capsuleOf('{ id: note, keywords: [release note], steps: [] }');
    const chosenFor = (prompt) => new CapsuleRanker([capsule]).rank(prompt, [{ capsule, text: '' }]).chosen?.capsule.id;
    expect(['Write the release note', 'Write a poem about the release note'].map(chosenFor)).toEqual([
      'note',
      undefined,
    ]);
  });

  it.each([
    ['increase', 'Increase the quota', 'quota'],
    ['increase', 'Decrease the quota', undefined],
    ['scale', 'Decrease the quota', 'quota'],
  ])('with the keyword %j, %j -> %s', (keyword, prompt, id) => {
    const capsule = capsuleOf(`{ id: quota, title: Quota, keywords: [${keyword}], steps: [] }`);
    expect(new CapsuleRanker([capsule]).rank(prompt, [{ capsule, text: '' }]).chosen?.capsule.id).toBe(id);
  });

  it('never chooses a capsule that the requester is not offered', () => {
    expect(chosen('Open a storefront', entries.slice(0, 1))).toBeNull();
  });
});

describe('answers in a prompt', () => {
  it.each([
    ["a shop called “L'Atelier, Nord”", { title: "L'Atelier, Nord" }],
    ['a shop called Blue Door in Europe', { title: 'Blue Door', region: 'eu' }],
    ['a shop called "Asia Cards", not in asia', { title: 'Asia Cards' }],
    ['Europe or Asia, no idea', {}],
    ['a shop with books about Asia', {}],
    ['pay by card and PayPal but not by invoice', { payments: ['card', 'paypal'] }],
    ['products: Tea, "Salt, coarse" and Jam', { products: ['Tea', 'Salt, coarse', 'Jam'] }],
    ['12 seats for $4,500, opening in 3 weeks', { seats: 12, budget: 4500 }],
    ['with gift wrap and SAVE10', { gift_wrap: true, coupon: 'SAVE10' }],
    ['without gift wrapping or a coupon', { gift_wrap: false, coupon: null }],
    ['admin password is Hunter2', {}],
    ...['gift wrap=false', 'Gift wrap? No.', 'gift wrap is set to false'].map((prompt) => [
      prompt,
      { gift_wrap: false },
    ]),
    ...['avoid gift wrap', 'maybe gift wrap', 'gift wrap: tbd'].map((prompt) => [prompt, {}]),
    ['a budget of $2M', { budget: 2_000_000 }],
    ['a budget of 1.5 million', { budget: 1_500_000 }],
    ...['budget €1.500', 'twenty five seats', 'two hundred seats', '2,5 seats', 'seats for 3 days'].map((prompt) => [
      prompt,
      {},
    ]),
    ['not with SAVE10 but with SAVE20', { coupon: 'SAVE20' }],
    ...['SAVE10 or SAVE20', 'SAVE10-rc1'].map((prompt) => [prompt, {}]),
  ])('%s', (prompt, answers) => {
    expect(readPrompt(prompt, shop).answers).toEqual(answers);
  });

  it.each([
    ['Mira Patel joins on 3 March 2027', { employee_name: 'Mira Patel', start_date: '2027-03-03' }],
    ['buddy is b@example.com, manager m@example.com', { buddy_email: 'b@example.com', manager_email: 'm@example.com' }],
    ['write to a@example.com', {}],
    ['an employee arriving soon', {}],
    ['the manager is not m@example.com', {}],
    ['onboard Mira or Jonas, from 03/04/2027', {}],
  ])('%s', (prompt, answers) => {
    expect(readPrompt(prompt, onboarding).answers).toEqual(answers);
  });

  it('drop the optional modules that it rules out', () => {
    expect(readPrompt('a shop, no analytics, but with reviews', shop).without).toEqual(['analytics']);
  });
});
