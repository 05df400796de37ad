title: New service
description: A repository from the team's skeleton, with a protected main branch and a database of its own.
keywords: [service, microservice, repository, database]
examples: [Create a new service called billing]

vars: { organization: acme }

intake_schema:
  - id: name
    prompt: What is the service called?
    pattern: ^[a-z][a-z0-9-]{1,38}[a-z0-9]$
    help: Lower-case letters, digits and hyphens.
    extract: { cues: [called, named] }
  - { id: purpose, prompt: 'What does it do, in one line?', max: 200 }
  - { id: reviewers, prompt: How many people must approve a pull request?, type: number, min: 1, max: 5, default: 1 }
  - { id: has_database, prompt: Does it need a database?, type: boolean, default: true }

modules:
  - id: repository
    steps:
      - id: create
        tool: gitea.create_repository
        with:
          owner: ${{ vars.organization }}
          name: ${{ answers.name }}
          description: Made by plan ${{ plan.id }}
        # The description tells this plan's repository from an older one of that name, which undo must never delete.
        reconcile:
          tool: gitea.get_repository
          with: &repository { owner: '${{ vars.organization }}', repo: '${{ answers.name }}' }
          done_when: result.status == 200 && result.body.description.contains(plan.id)
        undo: { tool: gitea.delete_repository, with: *repository }
    outputs:
      url: ${{ steps.create.body.html_url }}

  - id: database
    when: answers.has_database
    depends_on: [repository]
    questions:
      - { id: password, type: secret, generate: true }
    steps:
      # After this, a role or a database of that name can only be this plan's.
      - id: check_name
        tool: postgres.find
        with: &database { name: "svc_${{ replace(answers.name, '-', '_') }}" }
        fail_when: result.rows[0].has_role || result.rows[0].has_database
      - id: role
        tool: postgres.create_role
        with: { <<: *database, password: '${{ answers.password }}' }
        reconcile: { tool: postgres.find, with: *database, done_when: 'result.rows[0].has_role' }
        undo: { tool: postgres.drop_role, with: *database }
      - id: create
        tool: postgres.create_database
        with: *database
        reconcile: { tool: postgres.find, with: *database, done_when: 'result.rows[0].has_database' }
        undo: { tool: postgres.drop_database, with: *database }
      - id: hand_over
        title: Give the password to the repository's pipeline
        tool: gitea.set_secret
        with: { <<: *repository, name: DATABASE_PASSWORD, data: '${{ answers.password }}' }
        undo: { tool: gitea.delete_secret, with: { <<: *repository, name: DATABASE_PASSWORD } }

  - id: code
    depends_on: [repository, database]
    steps:
      # It needs no undo, as the commit goes with its repository.
      - id: commit
        tool: gitea.commit_files
        with:
          <<: *repository
          message: Start from the service skeleton
          files: >-
            ${{ files('./skeleton').map(file,
                {'operation': 'create', 'path': file.path, 'content': bytes(file.content).base64()}) }}
        reconcile: { tool: gitea.get_main, with: *repository, done_when: result.status == 200 }
      - id: protect
        tool: gitea.protect_main
        with: { <<: *repository, required_approvals: '${{ answers.reviewers }}' }
        reconcile: { tool: gitea.get_protection, with: *repository, done_when: result.status == 200 }
        undo: { tool: gitea.unprotect_main, with: *repository }
      - id: first_build
        title: Wait for the first build
        tool: gitea.get_status
        with: { <<: *repository, ref: main }
        until: { when: result.body.state == 'success', every: 5s, within: 30m }
        fail_when: result.body.state in ['failure', 'error']

outputs:
  repository: ${{ modules.repository.url }}
  database_password: ${{ answers.password }}
