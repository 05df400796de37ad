id: repo_audit_v1
title: Repository audit
description: Scans a git repository for patterns in its history, and for secrets, risky code and vulnerabilities.
objective: Audit ${{ answers.repo_path }}
keywords: [repository audit, security scan, security review, code audit, git history, vulnerabilities, rescan]
examples:
  - Audit the repository /srv/repos/shop
  - Scan my repo for secrets and risky code
  - Scan it again
  - Check the code and its dependencies for security problems
  - Analyse a repository, and look for leaked keys
patterns:
  - '^(please )?(audit|(re-?)?scan) ([~.]{0,2}/\S+|((the|my|our|this|that) )?(git )?([\w.-]+ )?(repos?|repository|repositories|codebase)\b)'
  - '^audit [\w./-]+(\W*$|, )|^(audit|scan) [\w./-]+ for (leaked )?(secrets|vulnerabilities|risky code)\b'
  - '^(please )?(audit|scan) (it|that) again\W*$'

intake_schema:
  - id: repo_path
    title: Repository
    prompt: Which repository?
    help: Its path, or its name in one of the folders of `repositories`.
    max: 4096
    remember: session
    extract:
      pattern: '(?:^|[\s"`])((?:~|\.\.?)?/[^\s"`,;]*[^\s"`,;.:?!])'
      name_after:
        [
          audit,
          scan,
          rescan,
          check,
          review,
          analyse,
          analyze,
          audit of,
          audit on,
          scan of,
          scan on,
          review of,
          history of,
          secrets in,
          vulnerabilities in,
          repository,
          repo,
          codebase,
        ]
  - id: repo_rating
    title: Rating
    prompt: How do you rate the repository, from 1 to 10?
    type: rating
    min: 1
    max: 10
    extract: { cues: [rate, rated, rating] }
  - id: potential
    title: Potential
    prompt: How much potential does it have?
    type: select
    options: [Low, Mid, High]
  - id: reasoning
    title: Reasoning
    prompt: What makes you rate it so?
    type: long_text
    max: 10000
    extract: { pattern: '(?i)\bbecause (.{1,1000})$' }
  - id: tone
    title: Tone
    type: select
    options: [auto, plain, curious, blunt, roast]
    required: false
    ask: false
    remember: session

tool_preferences:
  knowledge: { preferred: knowledge_base, alternatives: [memory], if_configured: true }

lookups:
  repository:
    tool: repo_audit.locate_repository
    with: { repo_path: '${{ answers.repo_path }}' }
    value: result.repo_path

steps:
  - id: session
    title: Start the session
    tool: repo_audit.start_session
    with: { repo_path: '${{ lookups.repository }}' }
    on_failure: fail

  - id: discovery
    title: Record the discovery answers
    tool: repo_audit.submit_discovery_answers
    with:
      session_id: ${{ steps.session.session_id }}
      repo_path: ${{ lookups.repository }}
      repo_rating: ${{ answers.repo_rating }}
      potential: ${{ answers.potential }}
      reasoning: ${{ answers.reasoning }}
      to_memory: false
    on_failure: fail

  - id: knowledge
    title: Send them to the knowledge base
    tool: knowledge.write
    with: { text: '${{ steps.discovery.note }}' }
    on_failure: continue

  - id: scan
    title: Scan the history and the files
    tool: repo_audit.scan_repository
    needs: [session]
    with:
      session_id: ${{ steps.session.session_id }}
      repo_path: ${{ lookups.repository }}
      tone: ${{ answers.tone }}
    timeout: 1h
    on_failure: fail

outputs:
  findings: ${{ steps.scan.findings }}
  score: ${{ steps.scan.scan.score }}
  counts: ${{ steps.scan.scan.counts }}
  scanners: ${{ steps.scan.scan.scanners }}
  patterns: ${{ steps.scan.patterns }}
  repo_path: ${{ steps.scan.repo_path }}
  audited_repo_path: ${{ steps.scan.repo_path }}
  repository_id: ${{ steps.scan.repository_id }}
  session_id: ${{ steps.session.session_id }}
  reply: ${{ steps.scan.reply }}
  quick_replies: ['What keeps coming back?', Give me a fix prompt]
