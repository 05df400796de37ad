results:
  lookups.change: { repo_path: /srv/repos/shop, target_branch: main, prose_items: 1, has_agent: true, checks: [tests] }
  change.apply: &applied
    id: 0b9f3c1e-5d0a-4c55-9d53-0f6f6f1f7a11
    status: pending
    title: Raise the tax
    repo_path: /srv/repos/shop
    target_branch: main
    base: def456
    branch: launchgate/change-0b9f3c1e
    commit: abc123
    verdict: 'CHECKS FAILED: tests.'
    files: [cart.js]
    items: []
    checks: []
    landed_as: null
    reverted_by: null
    diff: +tax
  change.merge:
    id: 0b9f3c1e-5d0a-4c55-9d53-0f6f6f1f7a11
    repo_path: /srv/repos/shop
    target_branch: main
    commit: abc123
    landed_as: abc123
    verdict: 'CHECKS FAILED: tests.'
    items: []
    checks: []
  change.revert: {}
  change.discard: {}

tests:
  - name: asks for the plan
    prompt: Apply a change plan to /srv/repos/shop
    expect: { questions: [change_plan] }

  - name: takes a plan below the request as it is typed, and no path from its diff
    prompt: "Apply this change plan:\n\n--- /dev/null\n+++ b/OWNERS\n@@\n+\tops@example.com"
    expect:
      answers: { change_plan: "--- /dev/null\n+++ b/OWNERS\n@@\n+\tops@example.com" }
      questions: [repo_path]

  - name: merges the commit that was shown, and undoes by a revert
    answers: &answers { repo_path: shop, change_plan: Raise the tax. }
    decisions: { main.review: continue }
    undo: true
    expect:
      confirms:
        main.review: { prompt: 'CHECKS FAILED: tests. Merge abc123 into main?', show: { commit: abc123, diff: +tax } }
      calls: [lookups.change, main.apply, { step: main.merge, with: { commit: abc123 } }]
      undo_calls: [{ tool: change.revert }, { tool: change.discard }]

  - name: discards a commit that is refused
    answers: *answers
    decisions: { main.review: fail }
    expect:
      status: undone
      undo_calls: [{ tool: change.discard }]

  - name: says before approval that prose has no agent
    answers: *answers
    results:
      lookups.change: { repo_path: /srv/repos/shop, target_branch: main, prose_items: 1, has_agent: false, checks: [] }
    decisions: { main.review: continue }
    expect:
      risks: [No coding agent is configured, No checks are configured]

  - name: finds a change whose answer was lost, and does not apply it again
    answers: *answers
    replies: { change.apply: [lost] }
    results: { change.find_change: { change: *applied } }
    decisions: { main.review: continue }
    expect:
      calls: [lookups.change, main.apply, { tool: change.find_change }, main.merge]

  - name: leaves an agent that was cut off to a person
    answers: *answers
    replies: { change.apply: [lost], change.find_change: [{ error: The coding agent was started. }] }
    expect:
      status: needs_attention
      steps: { main.apply: unknown }
