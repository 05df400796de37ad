id: repo_findings_v1
title: Open findings
description: Lists the open findings of an audited repository, the worst first, with its score.
keywords:
  [
    open findings,
    audit results,
    findings,
    scan results,
    unresolved issues,
    outstanding issues,
    last audit,
    last scan,
    still open,
    audit report,
    results of the scan,
    not fixed,
    unfixed,
    unresolved,
    last run,
    scan report,
    scan found,
    audit found,
    audit flagged,
    remaining issues,
    open vulnerabilities,
    repo score,
    audit output,
    scan output,
    needs fixing,
    left to fix,
    audit score,
    audit summary,
    audit turn up,
    open issues,
    open problems,
    worst issues,
    left from the audit,
    scanner flagged,
  ]
not_for:
  [
    jira,
    ticket,
    survey,
    tax,
    financial,
    medical,
    lab,
    research,
    interview,
    legal,
    pull request,
    test results,
    position,
    invoice,
    office,
    store,
    every scan,
    every audit,
    repeated,
    recurring,
    keep,
    prompt,
    agent,
    more than once,
    twice,
    trial,
    study,
    github,
    several audits,
    customers,
    Claude,
    Copilot,
    Cursor,
    LLM,
    instructions,
    again and again,
    over and over,
    same findings,
    stay fixed,
    chronic,
    resurface,
    reappear,
    come back,
    returning,
  ]
examples:
  - What did the audit find?
  - Show the open findings
  - Audit findings
  - Audit results
  - What problems did the scan turn up?
  - Which issues are still unresolved in /srv/repos/shop?
  - List what was flagged in the repository, the worst first
  - What is left to fix?
  - What score did the repo get?
  - Remind me what you found last time
  - How many critical or high severity findings remain?
  - Where do we stand since the previous audit?
  - Pull up the outstanding vulnerabilities that were reported
  - Give me a recap of what came out of the latest scan
  - Is anything not yet fixed from the earlier review?
  - I want to see the most serious remaining problems and the current score
  - Let me see the results of the security scan again
  - Give me the worst things that the scanner flagged
  - What did the security scan report?
  - What is still wrong, according to the audit?
  - Which vulnerabilities are open at the moment?
  - What are the top problems that we already know about in the repo?
  - What did the last scan come up with?
  - I missed the outcome of the audit, so list it for me
  - Which of the audit's issues have not been fixed yet?
  - Show the backlog of security issues that we have to deal with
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
      pattern: '(?:^|[\s"`(=])((?:~|\.\.?)?/[^\s"`,;]*[^\s"`,;.:?!)])'
      name_after: [of, for, in, on, wrong with, from, repository, repo, codebase]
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
