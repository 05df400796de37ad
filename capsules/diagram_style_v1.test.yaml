results:
  diagram.style: { diagram_id: d1, version: 2, uri: 'diagram://d1/versions/2', summary: Made db red. }

tests:
  - name: hands the whole message to the tool, and passes the diagram on
    prompt: make the db red
    answers: { diagram_id: d1 }
    expect:
      calls: [{ tool: diagram.style, with: { diagram_id: d1, instruction: make the db red } }]
      outputs: { diagram_id: d1, diagram_uri: 'diagram://d1/versions/2', reply: Made db red. }

  - name: asks which diagram outside a session
    prompt: dashed arrows
    expect: { questions: [diagram_id] }

  - name: fails, and waits for nobody, where the instruction is not understood
    prompt: make the cache red
    answers: { diagram_id: d1 }
    replies: { diagram.style: [{ error: 'The nodes are: web, db.' }] }
    expect: { status: failed }
