id: diagram_v1
title: Diagram
description: Draws a flow, architecture or sequence diagram from a description, from D2, or from a Compose file or imports.
keywords:
  [
    diagram,
    flowchart,
    visualize,
    boxes and arrows,
    data flow,
    d2,
    dependency graph,
    import graph,
    architecture,
    schematic,
    topology,
    map out,
    sequence chart,
    process flow,
    draw,
    sketch,
    uml,
    sequence diagram,
    system map,
    picture of,
    draw out,
    call graph,
    component map,
    block diagram,
    graphically,
    visually,
    process map,
    swimlane,
    state machine,
    show the flow,
    fit together,
    flow showing,
    chart the,
  ]
not_for:
  [
    bar chart,
    pie chart,
    line chart,
    gantt,
    revenue,
    logo,
    portrait,
    cartoon,
    cat,
    dog,
    money,
    cash,
    salary,
    raffle,
    winner,
    lottery,
    conclusion,
    attention,
    contract,
    draw up,
    floor plan,
    photo,
    poster,
    icon,
    meeting,
    curtains,
    euros,
    dollars,
    funds,
    prize,
    blood,
    horse,
    flower,
    comic,
    avatar,
    mascot,
    wireframe,
    mockup,
    histogram,
    architecture review,
    architecture meeting,
    unicorn,
    animal,
    landscape,
    dragon,
    bath,
    draw lots,
    sales figures,
    straws,
    zoom,
    phone call,
    map to,
    up to date,
  ]
examples:
  - Draw a diagram where web calls api and api reads db
  - Draw a sequence diagram
  - Show the architecture
  - Map out the components of a system, and how its services connect
  - Give me a picture of how the parts of the system fit together
  - Show how the modules in /srv/repos/shop depend on each other
  - Which services talk to which? Show it visually
  - Chart the steps of a process, from start to finish
  - Illustrate the path of a request through the gateway, the backend and the database
  - Turn this Docker Compose file into a picture
  - Graph the imports and dependencies between our packages
  - I need a visual of the pipeline for a design doc
  - Make a map of our infrastructure, its network and its microservices
  - Lay out the workflow as nodes and arrows
  - Render the interactions and messages between the client and the server, in order
  - A drawing of how everything is wired and connected would help
  - Depict the structure of the stack as a scheme of blocks
  - Show what calls what in /srv/repos/shop
  - I need a picture of our deployment and its setup
  - Help me explain how data moves between the app, the queue and the cache
  - Trace the stages of the flow in a figure
  - I want to see how the containers and services are linked
  - Can I get an overview picture of the backend and what it connects to?
  - Whiteboard the system for me, with a box for each component
  - Put these steps into a flow, one after the other
  - The client sends a request to the server, which queries the database and returns a response
patterns:
  # Asked for by name. To "draw up" is to write.
  - '^((please|now|ok|can you|could you|i want|i need|give me),? )*((draw|sketch)( out)?(\W*$|[:\n]| \S+\W*$| [~./]|( me| us)? (the|this|that|it|our|my|how|what)\b| .*[-=]>)|(diagram|visuali[sz]e)\b)'
  - '^((please|now|ok|can you|could you|i want|i need|give me),? )*((make|create|generate|build|render|show) )?(me )?(an? |the |this )?((sequence|architecture|flow|system|simple|new|import|dependency) )*(diagram|flow ?chart|d2)([:\n]|\W*$| (of|for|from|where|showing|with|in which|that shows)\b)'
  - '^(show|ingest|map) (me )?(the )?((architecture|imports|compose file) (of|in|from) )?[~.]?/|^(show|map) (me )?the (architecture|imports) of \S+$|^(sequence|flow|architecture):|as an? (\w+ )?(diagram|flow ?chart)\W*$'
  # It opens with an arrow. After several words, as in "rename a -> b", it takes a label or a second arrow too.
  - '^([-*] |\d+[.)] )?[^\s:]+ ?(<?[-=]{1,3}>>?|<--?|→) ?[^\s:]+( [^\s:]+)?\s*($|[:,;\n]|(<?[-=]{1,3}>>?|<--?|→))'
  - '^([-*] |\d+[.)] )?([^\s:]+ ){1,2}[^\s:]+ ?(<?[-=]{1,3}>>?|<--?|→)[^\n]*(: |\n?[^\n]*(<?[-=]{1,3}>>?|<--?|→))'
  # D2.
  - '```d2|\bd2\b[^\n]{0,20}:.*->|^(#.*\n\s*)*([\w.]+: ([^\n]*\{\s*(\n|shape: )|[^\n]+\n(?s:.*)->)|([\w.]+\.)?(shape|direction|style\.[\w-]+): )'
  # "Web calls api, api reads db", or one such clause with a verb that is said only of systems.
  - '^(the )?(\S+ ){1,2}(calls|reads|writes|uses|visits|queries|talks|connects|depends|sends|publishes|subscribes|consumes|fetches|stores|forwards|routes|proxies|invokes|triggers|notifies|polls) (\S+ ){0,3}[^\s,]+([,;.\n]| and| which)\s*(and )?(\S+ ){0,3}(calls|reads|writes|uses|visits|queries|talks|connects|depends|sends|publishes|subscribes|consumes|fetches|stores|forwards|routes|proxies|invokes|triggers|notifies|polls)\b'
  - '^(the )?(\S+ ){1,2}(and (\S+ ){1,2})?(calls?|quer(y|ies)|reads?( from)?|writes? to|talks? to|connects? to|depends? on) (the )?\S+( and (the )?\S+)?\W*$'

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
    extract:
      pattern: '^(?:[^\n>:]*?\s)??((?:~|\.\.?)?/[^\s,;]*[^\s,;.?!])'
      name_after:
        [
          draw,
          diagram,
          architecture of,
          architecture for,
          imports of,
          imports in,
          compose file of,
          dependencies of,
          modules of,
          services of,
          services in,
          repository,
          repo,
          codebase,
        ]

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
