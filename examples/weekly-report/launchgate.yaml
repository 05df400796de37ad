capsules: [./capsules]

mcpServers:
  gitea:
    built_in: http
    settings:
      base_url: ${GITEA_URL}/api/v1
      auth: { bearer: '${GITEA_TOKEN}' }
      tools:
        closed_issues:
          description: An organisation's closed issues that have changed since a time.
          method: GET
          path: /repos/issues/search
          schema:
            properties: { owner: { type: string }, since: { type: string } }
            required: [owner, since]
          fixed: { state: closed, type: issues, limit: 50 }
          answer_headers: [X-Total-Count]

  mail:
    settings:
      host: ${SMTP_HOST}
      port: ${SMTP_PORT:-587}
      tls: ${SMTP_TLS:-starttls}
      from: Launchgate <launchgate@example.com>

tenants:
  default:
    schedules:
      weekly-report:
        cron: 0 9 * * mon
        time_zone: Europe/Berlin
        capsule: weekly_report
        answers: { recipients: [engineering@example.com] }
        catch_up: 1d
        # A report that nobody read must not hold up the next one.
        overlap: allow
    policy:
      rules:
        # Drafting only reads. Nothing is sent until a person has read the draft.
        - { when: "capsule == 'weekly_report'", then: auto_approve }
