tools:
  gitea.list_teams: { effect: read }
  postgres.find_login: { effect: read }
  postgres.list_roles: { effect: read }

results:
  gitea.list_teams:
    headers: { x-total-count: '2' }
    body:
      - { id: 7, name: payments, organization: { username: acme } }
      - { id: 9, name: on-call, organization: { username: acme } }
  postgres.find_login: { count: 1 }
  postgres.list_roles: { rows: [{ role: readers }] }

tests:
  - name: revokes each access at the end of the last day
    prompt: Off-board jdoe on 2027-03-31
    expect:
      not_before: { gitea: '2027-03-31T16:00:00.000Z', postgres: '2027-03-31T16:00:00.000Z' }
      calls:
        $contains:
          - { tool: gitea.set_sign_in, with: { username: jdoe, prohibit_login: true } }
          - { tool: gitea.remove_from_team, with: { team: 7, team_name: acme/payments } }
          - { tool: gitea.remove_from_team, with: { team: 9, team_name: acme/on-call } }
          - { tool: postgres.forbid_login, with: { username: jdoe } }
          - { tool: postgres.revoke, with: { username: jdoe, role: readers } }

  - name: leaves Postgres alone for someone who has no login there
    answers: &leaver { username: jdoe, last_day: 31 March 2027 }
    results:
      postgres.find_login: { count: 0 }
      postgres.list_roles: { rows: [] }
    expect:
      steps: { postgres.block: skipped, gitea.block: completed }

  - name: cannot be approved with a list of teams that is cut short
    answers: *leaver
    results:
      gitea.list_teams: { headers: { x-total-count: '51' }, body: [] }
    expect:
      problems: [teams]
