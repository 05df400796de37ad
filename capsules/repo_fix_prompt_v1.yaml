id: repo_fix_prompt_v1
title: Fix prompt
description: Writes a prompt for a coding agent from the worst open findings of an audited repository.
keywords: [fix prompt, coding agent, Cursor prompt, Claude prompt, Codex prompt]
examples:
  - Give me a fix prompt
  - Turn the findings into instructions for an AI agent
patterns:
  - '^(\w+,? ){0,3}(give|write|make|generate|get|need|want)( me| us)?( an?| the| another)? fix prompt\b'
  - '^(a )?fix prompt\b'
  - '^(\w+,? ){0,2}how (to|(do|can|should|would) (i|we|you)) fix (all (of )?)?((these|those|them)( issues| problems)?\W*$|(th\w+ )?findings?\b)'

intake_schema:
  - id: repo_path
    title: Repository
    prompt: Which repository?
    help: Its path, or its name in one of the folders of `repositories`.
    max: 4096
    remember: session
    extract:
      pattern: '(?:^|[\s"`])((?:~|\.\.?)?/[^\s"`,;]*[^\s"`,;.:?!])'
      name_after: [of, for, in, repository, repo, codebase]
  - id: categories
    title: Categories
    type: multi_select
    options:
      - { value: secret, label: secrets }
      - { value: risky_code, label: risky code }
      - { value: dependency, label: dependencies }
      - misconfiguration
      - history
    required: false
    ask: false

steps:
  - id: write
    title: Write the fix prompt
    tool: repo_audit.generate_fix_prompt
    with: { repo_path: '${{ answers.repo_path }}', categories: '${{ answers.categories }}' }
    on_failure: fail

outputs:
  fix_prompt: ${{ steps.write.prompt }}
  fix_repo_path: '${{ steps.write.prompt == null ? null : steps.write.repo_path }}'
  finding_ids: ${{ steps.write.finding_ids }}
  repo_path: ${{ steps.write.repo_path }}
  audited_repo_path: ${{ steps.write.repo_path }}
  reply: "${{ steps.write.prompt == null ? 'No such finding is open, so there is nothing to fix. For habits, ask for a fix prompt for the history.' : steps.write.prompt }}"
  quick_replies: "${{ steps.write.prompt == null ? [] : ['Send it as a change plan'] }}"
