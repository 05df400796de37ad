id: diagram_style_v1
title: Diagram styling
description: Changes the colours, lines, shapes or direction of the session's diagram, or undoes the last such change.
keywords: [restyle, recolour, recolor]
examples: [make the db red, dashed arrows, undo that]

# Offered only in a session that has a diagram, so that these loose patterns take no other request.
follows: diagram_id
patterns:
  - '^((please|now|and|also|ok|actually|can you|could you),? )*((make|turn|change|set|use|give|add a|fill|highlight|switch|lay|draw it|i want)( [^\s:]+){0,14} |((the|all) )*([\w''’,-]+ ){0,3}(should be )?)(#[0-9a-f]{3,6}|(light|dark)?(red|orange|yellow|gold|green|lime|teal|cyan|blue|navy|purple|violet|magenta|pink|brown|gr[ae]y|black|white))\b(,? (arrows?|lines?|edges?|borders?|outline|text|labels?|background|nodes?|boxes|instead|please|thanks|too|now|again)\b.{0,60}| (for|on) .{1,40})?\W*$'
  - '^((please|now|and|also|ok|actually|can you|could you),? )*((make|turn|change|set|use|give|add a|fill|highlight|switch|lay|draw it|i want)( [^\s:]+){0,14} |((the|all) )*([\w''’,-]+ ){0,3}(should be )?)(dashed|dotted|solid|thick(er)?|thin(ner)?|bold(er)?|italic|animated|round(ed)?|shadows?|circles?|cylinders?|diamonds?|hexagons?|ovals?|rectangles?|squares?|horizontal(ly)?|vertical(ly)?|left.to.right|right.to.left|top.to.bottom|top.down|bottom.up)\b(,? (arrows?|lines?|edges?|borders?|outline|text|labels?|corners|layout|nodes?|boxes|instead|please|thanks|too|now|again)\b.{0,60})?\W*$'
  - '^((please|now|and|ok|can you|could you),? )*((colou?r|paint|animate|thicken|dash) |(make|turn) (the |it |all )(\S+ ){0,5}(bigger|larger|smaller|an? (cloud|queue|person))\W*$|make (the |all (the )?)?(arrows?|edges?|nodes?|boxes)\b)'
  - '^((please|oops|no|nope|ok|okay|actually|now|can you|could you)\W+)*(undo|redo|revert|go back|reset|(change|put|take|roll) (it|that) back|(remove|clear) (all |the )*(styl\w+|colou?rs))(\W+(that|this|it|the|my|last|previous|one|change|step|edit|again|all|styl\w+|colou?rs?|diagram|please|thanks))*\W*$'
  # Not styling, but it is about this diagram, and the tool says what can be done instead.
  - '^(add|insert|remove|delete|rename) ((\S+ ){1,4}(node|box|arrow|edge)(e?s)?(\W*$| (called|named|for|from|between|to) )|.{1,60} (to|from|in) the diagram\W*$)'

intake_schema:
  - id: diagram_id
    prompt: Which diagram? Give its id.
    remember: session
    extract: { pattern: '\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b' }
  - id: instruction
    prompt: How should it look?
    max: 1000
    extract: { whole: true }

steps:
  - id: style
    title: Style the diagram
    tool: diagram.style
    with:
      diagram_id: ${{ answers.diagram_id }}
      instruction: ${{ answers.instruction }}
    timeout: 2m
    on_failure: fail

outputs:
  diagram_id: ${{ steps.style.diagram_id }}
  diagram_uri: ${{ steps.style.uri }}
  reply: ${{ steps.style.summary }}
