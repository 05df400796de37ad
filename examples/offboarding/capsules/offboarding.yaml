title: Off-boarding
description: Finds a leaver's teams and database roles, and takes each away at the end of their last day.
keywords: [offboard, leaver, leaving, revoke access]
examples: [Off-board jdoe on 2027-03-31]

# Who is leaving is nobody else's business.
access: { request: [people], read: [people, security] }

vars: { end_of_day: '18:00 Europe/Berlin' }

intake_schema:
  - id: username
    prompt: What is the leaver's user name?
    pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
    extract: { cues: [off-board, offboard] }
  - { id: last_day, prompt: Which is their last day?, type: date }

risks:
  - text: Access is listed when the plan is made. What is granted later stays, though signing in is blocked.

modules:
  - id: gitea
    not_before: ${{ answers.last_day }} ${{ vars.end_of_day }}
    lookups:
      teams:
        tool: gitea.list_teams
        with: &person { username: '${{ answers.username }}' }
        # One page is read. Better no plan than one that leaves a team out.
        fail_when: int(result.headers['x-total-count']) > size(result.body)
        value: "result.body.map(team, {'id': team.id, 'name': team.organization.username + '/' + team.name})"
    steps:
      - id: block
        title: Block signing in to Gitea
        tool: gitea.set_sign_in
        with: { <<: *person, login_name: '${{ answers.username }}', prohibit_login: true }
        undo:
          tool: gitea.set_sign_in
          with: { <<: *person, login_name: '${{ answers.username }}', prohibit_login: false }
      - id: leave
        title: Remove from the team ${{ item.name }}
        for_each: lookups.teams
        tool: gitea.remove_from_team
        with: { <<: *person, team: '${{ item.id }}', team_name: '${{ item.name }}' }
        undo: { tool: gitea.add_to_team, with: { <<: *person, team: '${{ item.id }}' } }

  - id: postgres
    not_before: ${{ answers.last_day }} ${{ vars.end_of_day }}
    lookups:
      can_log_in: { tool: postgres.find_login, with: *person, value: result.count > 0 }
      roles: { tool: postgres.list_roles, with: *person, value: 'result.rows.map(row, row.role)' }
    steps:
      - id: block
        title: Block signing in to Postgres
        when: lookups.can_log_in
        tool: postgres.forbid_login
        with: *person
        undo: { tool: postgres.allow_login, with: *person }
      - id: revoke
        title: Revoke the role ${{ item }}
        for_each: lookups.roles
        tool: postgres.revoke
        with: &grant { <<: *person, role: '${{ item }}' }
        undo: { tool: postgres.grant, with: *grant }
