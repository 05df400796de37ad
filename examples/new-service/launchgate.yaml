capsules: [./capsules]

mcpServers:
  gitea:
    built_in: http
    settings:
      base_url: ${GITEA_URL}/api/v1
      auth: { bearer: '${GITEA_TOKEN}' }
      tools:
        get_repository: { method: GET, path: '/repos/{owner}/{repo}', expect: [404] }
        create_repository:
          method: POST
          path: /orgs/{owner}/repos
          effect: write
          schema:
            properties: { name: { type: string }, description: { type: string } }
            required: [name]
          fixed: { private: true, default_branch: main }
        delete_repository: { method: DELETE, path: '/repos/{owner}/{repo}', idempotent: true, expect: [404] }
        get_main: { method: GET, path: '/repos/{owner}/{repo}/branches/main', expect: [404] }
        commit_files:
          method: POST
          path: /repos/{owner}/{repo}/contents
          effect: write
          schema:
            properties: { message: { type: string }, files: { type: array } }
            required: [message, files]
        get_protection: { method: GET, path: '/repos/{owner}/{repo}/branch_protections/main', expect: [404] }
        protect_main:
          method: POST
          path: /repos/{owner}/{repo}/branch_protections
          effect: write
          schema:
            properties: { required_approvals: { type: integer, minimum: 1 } }
          fixed: { rule_name: main, enable_push: false }
        unprotect_main:
          { method: DELETE, path: '/repos/{owner}/{repo}/branch_protections/main', idempotent: true, expect: [404] }
        set_secret:
          method: PUT
          path: /repos/{owner}/{repo}/actions/secrets/{name}
          effect: write
          idempotent: true
          schema:
            properties: { data: { type: string } }
            required: [data]
        delete_secret:
          { method: DELETE, path: '/repos/{owner}/{repo}/actions/secrets/{name}', idempotent: true, expect: [404] }
        get_status: { method: GET, path: '/repos/{owner}/{repo}/commits/{ref}/status' }

  postgres:
    settings:
      url: ${POSTGRES_URL}
      password: ${POSTGRES_PASSWORD}
      tools:
        find:
          effect: read
          sql: >-
            SELECT EXISTS (SELECT FROM pg_roles WHERE rolname = {name}) AS has_role,
                   EXISTS (SELECT FROM pg_database WHERE datname = {name}) AS has_database
        create_role:
          effect: write
          sql: CREATE ROLE {name:identifier} LOGIN PASSWORD {password:password} ROLE CURRENT_USER
        drop_role: { sql: 'DROP ROLE IF EXISTS {name:identifier}', idempotent: true }
        create_database: { sql: 'CREATE DATABASE {name:identifier} OWNER {name:identifier}', effect: write }
        drop_database: { sql: 'DROP DATABASE IF EXISTS {name:identifier}', idempotent: true }
