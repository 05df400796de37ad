title: Weekly report
description: Drafts a list of the last week's closed issues, and mails it once a person has read it.
keywords: [weekly, report, closed issues]
examples: [Send the weekly report]

vars: { organization: acme }

intake_schema:
  - { id: recipients, prompt: Who gets the report?, type: list, min: 1 }

modules:
  - id: draft
    steps:
      - id: issues
        tool: gitea.closed_issues
        with: { owner: '${{ vars.organization }}', since: "${{ date_add(plan.created_at, '-7d') }}" }
        retry: { attempts: 3, backoff: 30s }
    outputs:
      subject: Weekly report, ${{ date_format(plan.created_at, 'd MMMM yyyy') }}
      text: |
        Closed issues that changed in the last seven days: ${{ steps.issues.headers['x-total-count'] }}

        ${{ steps.issues.body.map(issue, '- ' + issue.repository.name + ': ' + issue.title).join('\n') }}

  - id: delivery
    depends_on: [draft]
    steps:
      - id: read
        confirm:
          prompt: Send this report?
          show: &mail
            to: ${{ answers.recipients }}
            subject: ${{ modules.draft.subject }}
            text: ${{ modules.draft.text }}
      - { id: send, tool: mail.send, with: *mail }

outputs:
  report: ${{ modules.draft.text }}
