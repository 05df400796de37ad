tools:
  gitea.get_repository: { effect: read }
  gitea.get_main: { effect: read }
  gitea.get_protection: { effect: read }
  gitea.get_status: { effect: read }
  postgres.find: { effect: read }

results:
  gitea.create_repository: { status: 201, body: { html_url: 'https://git.example.com/acme/${{ args.name }}' } }
  gitea.get_status: { status: 200, body: { state: success } }
  postgres.find: { rows: [{ has_role: false, has_database: false }] }

tests:
  - name: makes everything, and takes it back
    answers: &billing { name: billing-api, purpose: Sends invoices }
    accept_defaults: true
    undo: true
    expect:
      calls:
        - repository.create
        - database.check_name
        - { step: database.role, with: { name: svc_billing_api } }
        - database.create
        - database.hand_over
        - code.commit
        - code.protect
        - code.first_build
      undo_calls:
        - { tool: gitea.unprotect_main }
        - { tool: gitea.delete_secret }
        - { tool: postgres.drop_database }
        - { tool: postgres.drop_role }
        - { tool: gitea.delete_repository, with: { owner: acme, repo: billing-api } }

  - name: leaves the database out when none is wanted
    prompt: Create a new service called billing-api
    answers: { purpose: Sends invoices, has_database: no }
    accept_defaults: true
    expect:
      calls: [repository.create, code.commit, code.protect, code.first_build]
      outputs: { repository: https://git.example.com/acme/billing-api }

  - name: does not take an older repository for its own after a lost answer
    answers: *billing
    accept_defaults: true
    results:
      gitea.get_repository: { status: 200, body: { description: Another team's } }
    replies:
      repository.create: [lost, { error: 'HTTP 409: the repository exists' }]
    expect:
      status: needs_attention
      errors: { repository.create: HTTP 409 }

  - name: stops at a role that exists already
    answers: *billing
    accept_defaults: true
    results:
      postgres.find: { rows: [{ has_role: true, has_database: false }] }
    expect:
      status: needs_attention
      steps: { database.check_name: failed, database.role: pending }

  - name: stops waiting when the first build fails
    answers: *billing
    accept_defaults: true
    replies:
      code.first_build: [{ result: { body: { state: pending } } }, { result: { body: { state: failure } } }]
    expect:
      status: needs_attention
      steps: { code.first_build: failed }
