id: employee_onboarding
title: Employee onboarding
description: Prepares a new employee's first day, with accounts, a laptop and a welcome lunch.
keywords: [onboarding, onboard, new hire, new employee, joiner, first day]
examples:
  - Onboard Dana, who starts in Sales on 1 March 2027
  - Set up accounts for a new hire
  - A new employee named Chris is joining the team

modules:
  - id: accounts
    title: Accounts
    questions:
      - {
          id: employee_name,
          prompt: What is the employee's name?,
          extract: { cues: [onboard, hire, named, for], quoted: true },
        }
      - { id: start_date, prompt: When do they start?, type: date }
      - {
          id: department,
          prompt: Which department?,
          type: select,
          options: [engineering, sales, marketing, finance, support, { value: people, label: HR }],
        }
      - { id: manager_email, prompt: What is their manager's email?, type: email }
    steps: [{ id: record, tool: eval.record }]

  - id: laptop
    title: Laptop
    optional: true
    questions:
      - {
          id: laptop_model,
          prompt: Which laptop?,
          type: select,
          options: [{ value: macbook, label: MacBook }, { value: thinkpad, label: ThinkPad }],
        }
    steps: [{ id: record, tool: eval.record }]

  - id: welcome_lunch
    title: Welcome lunch
    optional: true
    steps: [{ id: record, tool: eval.record }]
