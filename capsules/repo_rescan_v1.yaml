id: repo_rescan_v1
title: Scan again
description: Scans an audited repository again, without the discovery questions.
objective: Scan ${{ answers.audited_repo_path }} again
examples:
  - Scan it again

follows: audited_repo_path
patterns:
  - '^(audit|(re-?)?scan) (\S+|(the|my|our|this|that) (repo|repository|codebase)) (again|once more)\W*$'
  - '^re-?(scan|audit)( (the |my |our |this |that )?\S+)?\W*$|^(scan|audit) again\W*$|^(re-?run the (audit|scan)|run the (audit|scan) again)\W*$'

intake_schema:
  - id: audited_repo_path
    title: Repository
    prompt: Which repository?
    max: 4096
    remember: session
    extract:
      pattern: '(?:^|[\s"`(=])((?:~|\.\.?)?/[^\s"`,;]*[^\s"`,;.:?!)])'
      name_after:
        [
          audit,
          scan,
          rescan,
          reaudit,
          re-scan,
          re-audit,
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
  - id: tone
    title: Tone
    type: select
    options: [auto, plain, curious, blunt, roast]
    required: false
    ask: false
    remember: session

lookups:
  repository:
    tool: repo_audit.locate_repository
    with: { repo_path: '${{ answers.audited_repo_path }}' }
    value: result.repo_path

steps:
  - id: session
    title: Start the session
    tool: repo_audit.start_session
    with: { repo_path: '${{ lookups.repository }}' }
    on_failure: fail

  - id: scan
    title: Scan the history and the files
    tool: repo_audit.scan_repository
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
