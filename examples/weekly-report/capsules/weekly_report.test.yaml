tools:
  gitea.closed_issues: { effect: read }

results:
  gitea.closed_issues:
    headers: { x-total-count: '2' }
    body:
      - { title: Totals were rounded twice, repository: { name: shop } }
      - { title: Slow search, repository: { name: docs } }

tests:
  - name: sends what the reader saw
    now: '2027-01-11T08:00:00Z'
    answers: &answers { recipients: [engineering@example.com] }
    decisions: { delivery.read: continue }
    expect:
      confirms:
        delivery.read:
          show: &mail
            to: [engineering@example.com]
            subject: Weekly report, 11 January 2027
            text: |
              Closed issues that changed in the last seven days: 2

              - shop: Totals were rounded twice
              - docs: Slow search
      calls:
        - { step: draft.issues, with: { since: '2027-01-04T08:00:00Z' } }
        - { step: delivery.send, with: *mail }

  - name: sends nothing if the reader says no
    answers: *answers
    decisions: { delivery.read: fail }
    expect: { status: failed, calls: [draft.issues] }

  - name: does not send again after a lost answer
    answers: *answers
    decisions: { delivery.read: continue }
    replies: { delivery.send: [lost] }
    expect:
      status: needs_attention
      steps: { delivery.send: unknown }
      calls: [draft.issues, delivery.send]
