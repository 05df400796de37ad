id: repo_audit_v1
title: Repository audit
description: Scans a git repository for patterns in its history, and for secrets, risky code and vulnerabilities.
objective: Audit ${{ answers.repo_path }}
keywords:
  [
    repository audit,
    security scan,
    security review,
    code audit,
    git history,
    vulnerabilities,
    rescan,
    scan repository,
    scan code,
    security audit,
    security check,
    leaked secrets,
    hardcoded,
    risky code,
    code health,
    code quality,
    static analysis,
    sast,
    secret scan,
    code security,
    assess codebase,
    cve,
    repository health,
    technical debt,
    audit repo,
    audit code,
    secrets checked in,
    committed secrets,
    vulnerability scan,
    dependency scan,
    check repo,
    review repo,
    review codebase,
    grade repo,
    an audit,
    full audit,
    commit history,
    new audit,
    fresh audit,
    fresh scan,
    reaudit,
    audit it,
  ]
not_for:
  [
    tax,
    financial,
    finance,
    expense,
    payroll,
    invoice,
    accounting,
    accounts,
    bill,
    budget,
    spend,
    cost,
    inventory,
    stock,
    warehouse,
    supplier,
    vendor,
    hr,
    safety,
    energy,
    office,
    access,
    permission,
    user,
    licence,
    license,
    compliance,
    seo,
    accessibility,
    audit log,
    audit trail,
    auditor,
    receipt,
    passport,
    document,
    barcode,
    qr,
    virus,
    malware,
    laptop,
    network,
    port,
    firewall,
    pull request,
    pr,
    contract,
    calendar,
    results,
    travel,
    spending,
    security camera,
    fire,
    staff,
    marketing,
    sales,
    website,
    cloud,
    email,
    unresolved,
    outstanding,
    last run,
    last scan,
    last audit,
    findings,
    timesheet,
    attendance,
    training,
    policy,
    procurement,
    asset,
    insurance,
    record,
    log,
    essay,
    rotate,
    swap,
    mileage,
    purchase,
    subscription,
    equipment,
    hardware,
    device,
    shipment,
    facility,
    pricing,
    revenue,
    privacy,
    gdpr,
    iso,
    soc,
    fraud,
    performance,
    recurring,
    list all,
    turn up,
  ]
examples:
  - Audit the repository /srv/repos/shop
  - Scan my repo for secrets and risky code
  - Scan it again
  - Check the code and its dependencies for security problems
  - Analyse a repository, and look for leaked keys
  - Are there any passwords, tokens or API keys committed in /srv/repos/shop?
  - Is our code safe and secure?
  - How healthy is this codebase?
  - Give the repository a health check and a score
  - I am worried that someone pushed credentials to git
  - We took over a legacy project, and need to know what state the code is in
  - Assess the source code for risks before the release
  - Look over the repo, and tell me what is wrong with it
  - Find insecure code, outdated packages and vulnerable libraries
  - Inspect the commit history for anything suspicious or dangerous
  - Do a technical due diligence of the code
  - Evaluate and grade our monorepo
  - Make sure that nothing sensitive is exposed before we open source the repo
  - Sweep /srv/repos/shop for security holes, weaknesses and misconfigurations
  - Run an audit on the project
  - How bad or good is my code?
  - Is there anything in the repository that should not be public?
  - Check source control for credentials
  - I want an honest assessment of our codebase
  - Run the scanner over /srv/repos/shop
  - Did anyone leave keys or secrets in the repo?
  - Is the repository in good shape, or is it a mess?
  - Vet this code for bugs, smells and unsafe practices
  - I do not trust the code that a contractor wrote, so check it
  - Any secrets checked into the repo?
  - Tell me how risky /srv/repos/shop is
  - Take a look at this repository, and judge its quality
  - Go through the code base for anything that could get us hacked
  - Do we depend on libraries with known security flaws?
  - Have /srv/repos/shop audited, and checked for secrets
  - Roast the code in /srv/repos/shop after a full scan
  - Scan /srv/repos/shop
patterns:
  - '^(please )?(audit|(re-?)?scan) ([~.]{0,2}/\S+|((the|my|our|this|that) )?(git )?([\w.-]+ )?(repos?|repository|repositories|codebase)\b)'
  - '^audit ([\w.]+[./_-][\w./-]+|\w*[^\Ws])(\W*$|, )|^(audit|scan) [\w./-]+ for (leaked )?(secrets|vulnerabilities|risky code)\b'
  - '^(please )?(audit|scan) (it|that) again\W*$'

intake_schema:
  - id: repo_path
    title: Repository
    prompt: Which repository?
    help: Its path, or its name in one of the folders of `repositories`.
    max: 4096
    remember: session
    extract:
      pattern: '(?:^|[\s"`(=])((?:~|\.\.?)?/[^\s"`,;]*[^\s"`,;.:?!)])'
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
    extract: { cues: [rate, rated, rating, give it, it's a, my score, deserves a] }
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
    extract:
      {
        pattern: '(?i)(?:(?:\b(?:10|\d)\b|\bpotential\b)[^.]{0,60}\b(?:because|since)|\bwhy:|\breason(?:ing)?(?::| is| being)(?: that)?) (?:the |["“])?([^\n]{1,1000}?)(?:["”]|[.!;](?:\s|$)|\n|$|,(?: and| so)? (?:tone|keep|be|please|(?:\w+ )?potential|rating)\b)',
      }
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
