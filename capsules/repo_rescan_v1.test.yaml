results:
  lookups.repository: { repo_path: /srv/repos/shop }
  main.session: { session_id: 0b9f3c1e-5d0a-4c55-9d53-0f6f6f1f7a11 }
  main.scan:
    repository_id: r1
    repo_path: /srv/repos/shop
    scan: { score: 80, counts: { open: 1 }, scanners: [] }
    findings: [{ rule: github_token }]
    patterns: []
    reply: One finding.

tests:
  - name: scans, and asks no discovery question
    prompt: Scan it again
    answers: { audited_repo_path: /srv/repos/shop }
    expect:
      calls: [lookups.repository, main.session, { step: main.scan, with: { repo_path: /srv/repos/shop } }]
      outputs: { score: 80, audited_repo_path: /srv/repos/shop, reply: One finding. }

  - name: takes the repository that is named
    prompt: scan billing again
    expect:
      answers: { audited_repo_path: billing }
