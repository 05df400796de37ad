id: repo_fix_prompt_v1
title: Fix prompt
description: Writes a prompt for a coding agent from the worst open findings of an audited repository.
keywords:
  [
    fix prompt,
    coding agent,
    Cursor prompt,
    Claude prompt,
    Codex prompt,
    Copilot prompt,
    remediation prompt,
    agent prompt,
    coding assistant,
    prompt to fix,
    can fix,
    fixing,
    agent instructions,
    Cursor,
    Copilot,
    Claude Code,
    Codex,
    fixprompt,
    AI to fix,
    agent to fix,
    prompt for fixing,
    instructions for an agent,
    paste into,
    prompt for the findings,
    prompt for Claude,
    prompt for Cursor,
    prompt for an agent,
    fix instructions,
    chatgpt,
    AI assistant,
    AI agent,
    Claude,
    LLM,
  ]
not_for:
  [
    image,
    midjourney,
    essay,
    story,
    writing prompt,
    command prompt,
    shell,
    bash,
    terminal,
    licence,
    license,
    subscription,
    seat,
    mouse,
    install,
    support agent,
    chatbot,
    customer support,
    build an agent,
    build an AI,
    been fixed,
    stay fixed,
  ]
examples:
  - Give me a fix prompt
  - Turn the findings into instructions for an AI agent
  - Write a prompt that makes an LLM resolve the worst findings in /srv/repos/shop
  - I want text to paste into my AI tool, so that it repairs these issues
  - What should I tell Claude so that it fixes the problems?
  - Hand the audit's findings over to an agent as a task
  - Draft a brief for ChatGPT to address the vulnerabilities
  - Package the open issues so that a bot can work through them
  - Generate a prompt for remediating the secrets and dependencies
  - I would like the AI to clean up what the scan found
  - Something to copy and feed to my assistant to sort out the code
  - Give my AI agent or LLM something to work with on these findings
  - Tell an AI assistant how to fix the audit's issues
  - Make a prompt out of the findings
  - Write something that I can give to a model to patch the issues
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
      pattern: '(?:^|[\s"`(=])((?:~|\.\.?)?/[^\s"`,;]*[^\s"`,;.:?!)])'
      name_after: [of, for, in, to fix, repository, repo, codebase]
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
