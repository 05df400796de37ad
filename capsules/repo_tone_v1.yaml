id: repo_tone_v1
title: Tone of remarks
description: Sets the tone of the session's remarks, and repeats the last ones in it.
examples:
  - Be gentler

follows: audited_repo_path
patterns:
  - '^(don.?t |do not )?be (a (bit|little) |more |less |so )*(gentler?|nicer?|kind(er)?|softer|polite|harsh(er)?|blunt(er)?|mean|rude|plain|curious)\W*$'
  - '^(tone it down|stop roasting( me| it)?|(change|set) (the|your) tone( to \w+)?)\W*$'

intake_schema:
  - id: audited_repo_path
    title: Repository
    prompt: Which repository?
    remember: session
    extract:
      pattern: '(?:^|[\s"`(=])((?:~|\.\.?)?/[^\s"`,;]*[^\s"`,;.:?!)])'
      name_after: [for, in, repository, repo, codebase]
  # It takes "less blunt" out of the prompt, which would otherwise choose the option "blunt".
  - id: softer
    required: false
    ask: false
    extract:
      {
        pattern: '(?i)\b(?:less (?:harsh|blunt|mean|rude)|stop roasting|tone it down|be (?:a bit |a little |more )*(?:gentler?|nicer?|kind(?:er)?|softer|polite))\b',
      }
  - id: harder
    required: false
    ask: false
    extract: { pattern: '(?i)\b(?:harsher|blunter)\b' }
  - id: tone
    title: Tone
    prompt: Which tone?
    help: '`plain` makes no remarks, `curious` is the gentlest, and `auto` grows blunter as a finding recurs.'
    type: select
    options: [auto, plain, curious, blunt, roast]
    default: "${{ answers.softer != null ? 'curious' : answers.harder != null ? 'blunt' : null }}"
    ask: false

steps:
  - id: query
    title: Look up the open findings
    tool: repo_audit.query_findings
    with: { repo_path: '${{ answers.audited_repo_path }}', tone: '${{ answers.tone }}' }
    on_failure: fail

outputs:
  tone: ${{ answers.tone }}
  reply: |
    The tone is now ${{ answers.tone }}. To change it, say "set the tone to" auto, plain, curious, blunt or roast.

    ${{ steps.query.reply }}
  quick_replies: ['What keeps coming back?', Give me a fix prompt]
