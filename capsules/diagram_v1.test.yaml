results:
  diagram.draw: { diagram_id: d1, version: 1, uri: 'diagram://d1/versions/1', summary: Drew it. }

tests:
  - name: hands the whole message to the tool, and asks nothing
    prompt: web calls api, api reads db
    expect:
      calls: [{ tool: diagram.draw, with: { description: 'web calls api, api reads db' } }]
      outputs: { diagram_id: d1, diagram_uri: 'diagram://d1/versions/1', reply: Drew it. }

  - name: takes a repository's path from the message
    prompt: Draw the architecture of /srv/repos/shop.
    expect:
      answers: { repo_path: /srv/repos/shop }

  - name: takes no path from an arrow's label
    prompt: 'web -> api: GET /users'
    expect:
      answers: { repo_path: null }

  - name: fails, and waits for nobody, where nothing can be drawn
    prompt: draw something
    replies: { diagram.draw: [{ error: There is nothing to draw in that. }] }
    expect: { status: failed }
