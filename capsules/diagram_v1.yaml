id: diagram_v1
title: Diagram
description: Draws a flow, architecture or sequence diagram from a description, from D2, or from a Compose file or imports.
keywords: [diagram, flowchart, draw, visualize, visualise, d2]
examples:
  - Draw a diagram where web calls api and api reads db
  - Draw a sequence diagram
  - Show the architecture
patterns:
  # Asked for by name.
  - '^((please|now|ok|can you|could you|i want|i need|give me),? )*(draw|sketch|diagram|visuali[sz]e|(\w+ )?(me )?(an? |the |this )?((sequence|architecture|flow|system|simple|new|import|dependency) )*(diagram|flow ?chart|d2)([:\n]|\W*$| (of|for|from|where|showing|with|in which|that shows)\b))(\b|\W|$)'
  - '^(show|ingest|map) (me )?(the )?((architecture|imports|compose file) (of|in|from) )?\.?/|^(sequence|flow|architecture):|as an? (\w+ )?(diagram|flow ?chart)\W*$'
  # A line that opens with an arrow between short names, or D2.
  - '(?m)^\s*([-*] |\d+[.)] )?([^\s:]+ ){0,2}[^\s:]+? ?(<?[-=]{1,3}>>?|<--?|→) ?\S'
  - '(?m)```d2|^\s*[\w.]+: [^\n]*\{\s*$|^\s*([\w.]+\.)?(shape|style\.[\w-]+): |\{ ?shape: '
  # "Web calls api", alone or before more of the same.
  - '^(the )?(\S+ ){1,2}(calls|reads|writes|uses|queries|talks|connects|depends|sends|publishes|subscribes|consumes|fetches|stores|forwards|routes|proxies|invokes|triggers|notifies|polls) (\S+ ){0,3}[^\s,]+(\W*$|([,;.\n]| and)\s*(and )?(\S+ ){0,3}(calls|reads|writes|uses|queries|talks|connects|depends|sends|publishes|subscribes|consumes|fetches|stores|forwards|routes|proxies|invokes|triggers|notifies|polls)\b)'
  - '^(\S+ ){1,2}and (\S+ ){1,2}(call|use|read|query|talk to|connect to|depend on) (the )?\S+([,.\n]|$)'

objective: Draw a diagram

intake_schema:
  - id: description
    prompt: What should the diagram show?
    type: long_text
    max: 20000
    extract: { whole: true }
  - id: repo_path
    prompt: Which repository should be drawn, if the description has no structure?
    required: false
    ask: false
    remember: session
    extract: { pattern: '^[^\n>:]*?\s(\.?/[^\s,;]*[^\s,;.?!])' }

steps:
  - id: draw
    title: Draw the diagram
    tool: diagram.draw
    with:
      description: ${{ answers.description }}
      repo_path: ${{ answers.repo_path }}
    timeout: 2m
    on_failure: fail

outputs:
  diagram_id: ${{ steps.draw.diagram_id }}
  diagram_uri: ${{ steps.draw.uri }}
  reply: ${{ steps.draw.summary }}
