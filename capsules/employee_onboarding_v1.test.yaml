results:
  forge.check: { kind: gitea, url: 'https://git.example.com', organization: acme }
  forge.check_account: { action: create }
  mail.check: { from: ops@example.com }
  documents.write_markdown: { files: [first-week.md] }
  forge.create_account: { url: 'https://git.example.com/${{ args.username }}' }
  forge.create_repository: { url: 'https://git.example.com/acme/${{ args.repository }}' }
  forge.create_issue: { number: 1 }

tests:
  - name: a sentence gives an account with its access, and an undo takes the account back
    prompt: &prompt Onboard Dana Lee, dana.lee@example.com, who joins the Platform team on 5 March 2027
    accept_defaults: true
    undo: true
    expect:
      answers: { employee_name: Dana Lee, username: dana-lee, teams: [Platform] }
      risks: [Mail cannot be undone, first_password, onboarding-dana-lee]
      calls:
        $contains:
          - { tool: forge.add_team_member, with: { team: Platform, username: dana-lee } }
          - { step: issues.issue.2, with: { assignee: dana-lee, due: '2027-03-08' } }
          - { tool: mail.send, with: { to: [dana.lee@example.com], text: { $contains: password in person } } }
      undo_calls:
        $contains:
          - { tool: forge.remove_team_member, with: { team: Platform } }
          - { tool: forge.delete_account, with: { username: dana-lee } }

  - name: a start on a Saturday has its tasks due from Monday to Friday
    prompt: Onboard Dana Lee, dana.lee@example.com, who starts on 6 March 2027
    accept_defaults: true
    expect:
      calls:
        $contains:
          - { step: issues.issue.0, with: { due: '2027-03-08' } }
          - { step: issues.issue.2, with: { due: '2027-03-09' } }
          - { step: issues.issue.5, with: { due: '2027-03-12' } }

  - name: a start on a Sunday has its tasks due from Monday to Friday
    prompt: Onboard Dana Lee, dana.lee@example.com, who starts on 7 March 2027
    accept_defaults: true
    expect:
      calls:
        $contains:
          - { step: issues.issue.0, with: { due: '2027-03-08' } }
          - { step: issues.issue.2, with: { due: '2027-03-09' } }
          - { step: issues.issue.5, with: { due: '2027-03-12' } }

  - name: a manager's address is not taken for the employee's
    prompt: Onboard Priya, who starts on 2027-01-11 and reports to tomas@example.com
    expect:
      answers: { manager_email: tomas@example.com }
      questions: { $contains: [email] }

  - name: on GitHub, the username is asked and never guessed
    prompt: *prompt
    accept_defaults: true
    results: &github
      forge.check: { kind: github, url: 'https://github.com', organization: acme }
      forge.check_account: { action: invite }
    expect:
      questions: { $contains: [username] }

  - name: on GitHub, there is an invitation and no password
    prompt: *prompt
    answers: { username: dlee }
    accept_defaults: true
    results: *github
    expect:
      risks: { $contains: [GitHub invites the account dlee] }
      calls: { $contains: [{ tool: mail.send, with: { text: { $contains: accept the invitation to acme } } }] }
      outputs: { first_password: null }

  - name: with no forge, it writes the checklist and sends the mail
    prompt: *prompt
    accept_defaults: true
    unconfigured: [forge]
    expect:
      risks: [Mail cannot be undone, mcpServers.forge]
      calls: { $contains: [first_week.checklist, { tool: mail.send, with: { subject: 'Welcome, Dana Lee' } }] }
      outputs: { checklist_file: first-week.md, account_url: null }
