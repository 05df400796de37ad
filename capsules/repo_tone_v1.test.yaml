results:
  main.query: { reply: No findings. }

tests:
  - name: takes "be gentler" for curious
    prompt: be gentler
    answers: &shop { audited_repo_path: shop }
    expect:
      calls: [{ tool: repo_audit.query_findings, with: { tone: curious } }]
      outputs: { tone: curious }

  - name: takes "be less blunt" for curious
    prompt: be less blunt
    answers: *shop
    expect:
      calls: [{ tool: repo_audit.query_findings, with: { tone: curious } }]
      outputs: { tone: curious }

  - name: takes "Be harsher!" for blunt
    prompt: Be harsher!
    answers: *shop
    expect:
      calls: [{ tool: repo_audit.query_findings, with: { tone: blunt } }]
      outputs: { tone: blunt }

  - name: takes "set the tone to plain" for plain
    prompt: set the tone to plain
    answers: *shop
    expect:
      calls: [{ tool: repo_audit.query_findings, with: { tone: plain } }]
      outputs: { tone: plain }

  - name: asks where the message names no tone
    prompt: don't be so blunt
    answers: *shop
    expect: { questions: [tone] }
