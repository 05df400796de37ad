results:
  lookups.change: { repo_path: /srv/repos/shop, target_branch: main, prose_items: 1, has_agent: true, checks: [tests] }
  change.apply:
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

tests:
  - name: applies the fix prompt as a change plan, behind the same review
    prompt: Send it as a change plan
    answers: { fix_repo_path: shop, fix_prompt: '# Fix it' }
    decisions: { change.review: continue }
    expect:
      calls: [lookups.change, { step: change.apply, with: { change_plan: '# Fix it' } }, change.merge]
      confirms: { change.review: { show: { commit: abc123 } } }
      outputs: { commit: abc123 }
