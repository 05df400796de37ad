tests:
  - name: replies with the prompt alone, so that it can be copied
    prompt: Give me a fix prompt for the secrets in /srv/repos/shop
    results:
      main.write: { repo_path: /srv/repos/shop, finding_ids: [f1], prompt: '# Fix it' }
    expect:
      calls: [{ step: main.write, with: { repo_path: /srv/repos/shop, categories: [secret] } }]
      outputs: { reply: '# Fix it', fix_prompt: '# Fix it', quick_replies: [Send it as a change plan] }

  - name: offers no change plan where nothing is open
    answers: { repo_path: shop }
    results:
      main.write: { repo_path: /srv/repos/shop, finding_ids: [], prompt: null }
    expect:
      outputs: { reply: { $contains: nothing to fix }, quick_replies: [] }
