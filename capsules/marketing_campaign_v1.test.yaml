results:
  lookups.campaign:
    page_link: https://example.com/?utm_source=landing_page
    links: [{ text: Email, link: 'https://example.com/?utm_source=newsletter' }]
    tasks: [{ date: '2027-03-01', title: Launch on Email, text: Publish the copy., link: null }]
  forge.check: { kind: gitea, url: 'https://git.example.com', organization: acme }
  mail.check: { from: ops@example.com }
  brief.write: { files: [brief.md] }
  brief.calendar: { files: [calendar.csv, calendar.ics] }
  landing_page.write: { files: [landing-page.html] }
  forge.create_repository: { url: 'https://git.example.com/acme/${{ args.repository }}' }
  forge.create_issue: { number: 7 }
  forge.find_issue: { issue: { number: 8, url: 'https://git.example.com/8' } }
  mail.send: { accepted: '${{ args.to }}', rejected: [] }

tests:
  - name: a sentence gives every part, and an undo takes back the tasks
    prompt: &prompt >-
      Plan a campaign called "Spring Sale" on email from 1 March 2027 for https://example.com, reviewed by
      rita@example.com. Message: Half price.
    accept_defaults: true
    undo: true
    expect:
      answers: { end_date: '2027-03-29', channels: [email], message: Half price, reviewers: [rita@example.com] }
      risks: [Mail cannot be undone, campaign-spring-sale]
      undo_calls:
        - { tool: forge.withdraw_issue, with: { repository: campaign-spring-sale, number: 7 } }
        - { tool: forge.delete_repository, with: { repository: campaign-spring-sale } }

  - name: with no forge and no mail, it writes the files
    prompt: *prompt
    accept_defaults: true
    unconfigured: [forge, mail]
    expect:
      risks: [mcpServers.forge, mcpServers.mail]
      outputs: { files: [brief.md, calendar.csv, calendar.ics], landing_page: landing-page.html, tasks_url: null }

  - name: a task whose answer is lost is found, and not opened again
    prompt: *prompt
    accept_defaults: true
    replies: { tasks.issue: [lost] }
    undo: true
    expect:
      undo_calls: [{ tool: forge.withdraw_issue, with: { number: 8 } }, { tool: forge.delete_repository }]

  - name: a mail whose answer is lost waits for a person
    prompt: *prompt
    accept_defaults: true
    replies: { announcement.mail: [lost] }
    expect:
      status: needs_attention
      steps: { announcement.mail: unknown }
