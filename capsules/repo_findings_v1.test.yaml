tests:
  - name: gives the last scan's score and findings
    prompt: What did the audit of /srv/repos/shop find?
    results:
      main.query: { repo_path: /srv/repos/shop, scan: { score: 100 }, findings: [], reply: No findings. }
    expect:
      calls: [{ tool: repo_audit.query_findings, with: { repo_path: /srv/repos/shop } }]
      outputs: { score: 100, reply: No findings. }

  - name: fails, and waits for nobody, where there was no audit
    answers: { repo_path: shop }
    replies: { main.query: [{ error: shop has not been audited yet. }] }
    expect: { status: failed }
