id: repo_recurring_v1
title: Recurring findings
description: Says which findings of an audited repository keep coming back, and the patterns behind them.
keywords: [recurring findings, recurring issues]
examples:
  - What keeps coming back?
  - Roast my repo
patterns:
  - '^(\w+,? ){0,4}(what|which( \w+)?) (keeps?|is|are) (coming back|recurring)\b'
  - '^(\w+,? ){0,5}recurring (findings|issues)\b'
  - '\b(findings|mistakes)\b.{0,30}\b(repeat|reappear|recur|(come|came|coming) back)'
  - '^(please )?roast (it|(my|our|the|this) (code|codebase|repo|repository)|[~.]{0,2}/\S+)'

intake_schema:
  - id: repo_path
    title: Repository
    prompt: Which repository?
    help: Its path, or its name in one of the folders of `repositories`.
    max: 4096
    remember: session
    extract:
      pattern: '(?:^|[\s"`])((?:~|\.\.?)?/[^\s"`,;]*[^\s"`,;.:?!])'
      name_after: [roast, of, for, in, repository, repo, codebase]
  - id: tone
    title: Tone
    type: select
    options: [auto, plain, curious, blunt, roast]
    required: false
    ask: false
    remember: session

steps:
  - id: query
    title: Look up the recurring findings
    tool: repo_audit.query_recurring_issues
    with: { repo_path: '${{ answers.repo_path }}', tone: '${{ answers.tone }}' }
    on_failure: fail

outputs:
  findings: ${{ steps.query.findings }}
  patterns: ${{ steps.query.patterns }}
  repo_path: ${{ steps.query.repo_path }}
  audited_repo_path: ${{ steps.query.repo_path }}
  reply: ${{ steps.query.reply }}
  quick_replies: [Give me a fix prompt, Scan it again]
