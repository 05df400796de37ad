id: repo_findings_v1
title: Open findings
description: Lists the open findings of an audited repository, the worst first, with its score.
keywords: [open findings, audit results]
examples:
  - What did the audit find?
  - Show the open findings
  - Audit findings
  - Audit results
patterns:
  - '^(\w+,? ){0,3}what did the (last )?(audit|scan) (of \S+ )?(find|say)\b'
  - '^(please )?(show|list|what are)( me)?( the| my| our| all)?( open| worst)? findings\b( (of|for|in|from|and|with)\b|\W*$)'
  - '^(what|which) findings (are|remain|have)\b|^what\W?i?s (still )?(left|open)\b.{0,30}\b(audit|scan)\b'

intake_schema:
  - id: repo_path
    title: Repository
    prompt: Which repository?
    help: Its path, or its name in one of the folders of `repositories`.
    max: 4096
    remember: session
    extract:
      pattern: '(?:^|[\s"`])((?:~|\.\.?)?/[^\s"`,;]*[^\s"`,;.:?!])'
      name_after: [of, for, in, from, repository, repo, codebase]
  - id: tone
    title: Tone
    type: select
    options: [auto, plain, curious, blunt, roast]
    required: false
    ask: false
    remember: session

steps:
  - id: query
    title: Look up the open findings
    tool: repo_audit.query_findings
    with: { repo_path: '${{ answers.repo_path }}', tone: '${{ answers.tone }}' }
    on_failure: fail

outputs:
  findings: ${{ steps.query.findings }}
  score: ${{ steps.query.scan.score }}
  repo_path: ${{ steps.query.repo_path }}
  audited_repo_path: ${{ steps.query.repo_path }}
  reply: ${{ steps.query.reply }}
  quick_replies: ['What keeps coming back?', Give me a fix prompt]
