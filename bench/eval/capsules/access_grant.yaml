id: access_grant
title: Grant access
description: Gives a colleague access to internal systems, for good or until a date.
keywords: [grant access, permission, role, access request, privileges]
examples:
  - Grant dana@example.com read access to Grafana
  - Give a colleague admin rights on Jira until 1 March 2027
  - Request access to AWS

intake_schema:
  - { id: user_email, prompt: What is the email of the person who needs access?, type: email }
  - id: systems
    prompt: To which systems?
    type: multi_select
    options:
      [
        { value: github, label: GitHub },
        { value: aws, label: AWS },
        { value: jira, label: Jira },
        { value: grafana, label: Grafana },
        { value: salesforce, label: Salesforce },
        { value: vpn, label: VPN },
      ]
  - { id: level, prompt: At which level?, type: select, options: [{ value: read, label: Read-only }, write, admin] }
  - { id: expires_on, title: Expiry, prompt: When should the access expire?, type: date, required: false }
  - { id: ticket, prompt: Which ticket asks for it?, required: false, extract: { pattern: '\b[A-Z]{2,6}-[0-9]+\b' } }

steps: [{ id: record, tool: eval.record }]
