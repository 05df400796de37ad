capsules: [./capsules]

mcpServers:
  gitea:
    built_in: http
    settings:
      base_url: ${GITEA_URL}/api/v1
      auth: { bearer: '${GITEA_TOKEN}' }
      tools:
        list_teams:
          description: The teams that a person is in.
          method: GET
          path: /user/teams
          schema:
            properties: { username: { type: string } }
            required: [username]
          headers: { username: Sudo }
          fixed: { limit: 50 }
          answer_headers: [X-Total-Count]
        add_to_team: { method: PUT, path: '/teams/{team}/members/{username}', effect: write, idempotent: true }
        remove_from_team:
          method: DELETE
          path: /teams/{team}/members/{username}
          idempotent: true
          schema:
            properties: { team_name: { type: string, description: For the approver. Gitea goes by the id. } }
        set_sign_in:
          method: PATCH
          path: /admin/users/{username}
          idempotent: true
          schema:
            properties: { login_name: { type: string }, prohibit_login: { type: boolean } }
            required: [login_name, prohibit_login]

  postgres:
    settings:
      url: ${POSTGRES_URL}
      password: ${POSTGRES_PASSWORD}
      tools:
        list_roles:
          description: The roles that a person has been granted.
          effect: read
          sql: >-
            SELECT DISTINCT pg_get_userbyid(roleid) AS role FROM pg_auth_members
            WHERE pg_get_userbyid(member) = {username} ORDER BY 1
        find_login: { sql: 'SELECT rolname FROM pg_roles WHERE rolname = {username} AND rolcanlogin', effect: read }
        grant: { sql: 'GRANT {role:identifier} TO {username:identifier}', effect: write, idempotent: true }
        revoke: { sql: 'REVOKE {role:identifier} FROM {username:identifier}', idempotent: true }
        allow_login: { sql: 'ALTER ROLE {username:identifier} LOGIN', effect: write, idempotent: true }
        forbid_login: { sql: 'ALTER ROLE {username:identifier} NOLOGIN', idempotent: true }

tenants:
  default:
    policy: { self_approval: false }
