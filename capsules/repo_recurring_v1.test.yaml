results:
  main.query: { repo_path: /srv/repos/shop, findings: [], patterns: [], reply: Nothing keeps coming back. }

tests:
  - name: asks which repository
    prompt: What keeps coming back?
    expect: { questions: [repo_path] }

  - name: takes the tone from the message
    prompt: Roast /srv/repos/shop
    expect:
      calls: [{ tool: repo_audit.query_recurring_issues, with: { repo_path: /srv/repos/shop, tone: roast } }]
      outputs: { reply: Nothing keeps coming back. }
