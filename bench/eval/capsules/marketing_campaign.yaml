id: marketing_campaign
title: Marketing campaign
description: Schedules a marketing campaign across channels, with a budget, an A/B test and a weekly report.
keywords: [campaign, marketing, promotion, advertising, ads, audience]
examples:
  - Launch a campaign called "Big Sale" on email and LinkedIn with a budget of $5,000
  - Run ads from 1 March 2027 to 31 March 2027
  - Plan a promotion for a new product

modules:
  - id: schedule
    title: Schedule
    questions:
      - { id: campaign_name, prompt: What is the campaign called?, extract: { cues: [called, named], quoted: true } }
      - {
          id: channels,
          prompt: On which channels?,
          type: multi_select,
          options:
            [
              email,
              { value: linkedin, label: LinkedIn },
              instagram,
              { value: youtube, label: YouTube },
              { value: search, label: Search ads },
            ],
        }
      - {
          id: budget,
          prompt: 'What is the budget, in dollars?',
          type: number,
          min: 0,
          extract: { cues: [budget, spend, dollars, USD] },
        }
      - { id: start_date, prompt: When does it start?, type: date, extract: { cues: [from, starting, starts] } }
      - { id: end_date, prompt: When does it end?, type: date, extract: { cues: [to, until, ends, through] } }
    steps: [{ id: record, tool: eval.record }]

  - id: ab_test
    title: A/B test
    optional: true
    steps: [{ id: record, tool: eval.record }]

  - id: weekly_report
    title: Weekly report
    optional: true
    steps: [{ id: record, tool: eval.record }]
