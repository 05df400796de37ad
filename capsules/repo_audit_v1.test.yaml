results:
  lookups.repository: { repo_path: /srv/repos/shop }
  main.session: { session_id: 0b9f3c1e-5d0a-4c55-9d53-0f6f6f1f7a11 }
  main.discovery: { note: The note }
  main.knowledge: {}
  main.scan:
    repository_id: r1
    repo_path: /srv/repos/shop
    scan: { score: 80, counts: { open: 1 }, scanners: [] }
    findings: [{ rule: github_token }]
    patterns: []
    reply: One finding.

tests:
  - name: asks the discovery questions, and not the tone
    prompt: Audit the repository /srv/repos/shop.
    expect:
      answers: { repo_path: /srv/repos/shop }
      questions: [repo_rating, potential, reasoning]

  - name: scans the real path, and keeps the answers in memory
    answers: &answers { repo_path: shop, repo_rating: 7, potential: high, reasoning: It sells. }
    unconfigured: [knowledge_base]
    expect:
      calls:
        $contains:
          - { step: main.discovery, with: { repo_rating: 7, potential: High, to_memory: false } }
          - { tool: memory.write, with: { text: The note } }
          - { step: main.scan, with: { repo_path: /srv/repos/shop } }
      outputs: { findings: [{ rule: github_token }], score: 80, reply: One finding. }

  - name: prefers a configured knowledge base, and scans even if that is down
    answers: *answers
    replies: { main.knowledge: [{ error: It is down. }] }
    expect:
      calls: { $contains: [{ tool: knowledge_base.write }] }
      steps: { main.knowledge: failed, main.scan: completed }
      outputs: { score: 80 }

  - name: cannot be approved for a path that is not allowed
    answers: *answers
    replies: { lookups.repository: [{ error: There is no shop in the folders. }] }
    expect: { problems: [There is no shop] }
