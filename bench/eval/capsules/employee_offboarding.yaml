id: employee_offboarding
title: Employee off-boarding
description: Closes a departing employee's accounts, forwards their mail and collects their equipment.
keywords: [offboarding, off-board, leaver, departure, last day, resignation]
examples:
  - Off-board Dana, whose last day is 31 March 2027
  - Chris is leaving the company
  - Close the accounts of a departing employee

modules:
  - id: accounts
    title: Accounts
    questions:
      - { id: employee_name, prompt: Who is leaving?, extract: { cues: [offboard, off-board, for], quoted: true } }
      - { id: last_day, prompt: When is their last day?, type: date }
      - {
          id: reason,
          prompt: Why are they leaving?,
          type: select,
          options: [resignation, dismissal, retirement, { value: contract_end, label: End of contract }],
        }
      - {
          id: forward_to,
          title: Mail forwarding,
          prompt: Where should their mail be forwarded?,
          type: email,
          required: false,
        }
    steps: [{ id: record, tool: eval.record }]

  - id: equipment_return
    title: Equipment return
    optional: true
    steps: [{ id: record, tool: eval.record }]

  - id: exit_interview
    title: Exit interview
    optional: true
    steps: [{ id: record, tool: eval.record }]
