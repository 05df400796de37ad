id: repo_recurring_v1
title: Recurring findings
description: Says which findings of an audited repository keep coming back, and the patterns behind them.
keywords:
  [
    recurring findings,
    recurring issues,
    recurring problems,
    keeps coming back,
    come back,
    reappear,
    repeat findings,
    repeated mistakes,
    same mistakes,
    same issues,
    same problems,
    over and over,
    again and again,
    repeat offenders,
    regressions,
    keep making,
    keeps happening,
    keep showing up,
    keep popping up,
    recurring,
    recurrent,
    repeated findings,
    every scan,
    every audit,
    stay fixed,
    keeps returning,
    keep finding,
    keep repeating,
    keeps reappearing,
    never go away,
    bad habits,
    time after time,
    came back,
    broke again,
    back again,
    each audit,
    keep cropping up,
    keep failing,
    keep seeing,
    repeat issues,
    repeat problems,
    more than once,
    always get wrong,
    several audits,
    multiple scans,
    audit after audit,
    scan after scan,
    across audits,
    persistent issues,
    reintroduce,
    same thing,
  ]
not_for:
  [
    meeting,
    payment,
    invoice,
    billing,
    subscription,
    calendar,
    reminder,
    event,
    customer,
    printer,
    wifi,
    regression test,
    holiday,
    vacation,
    print,
    pipeline,
  ]
examples:
  - What keeps coming back?
  - Roast my repo
  - Which problems show up in every audit?
  - What do we keep getting wrong in /srv/repos/shop?
  - Are the same findings returning scan after scan?
  - Which issues did we fix, only to see them resurface?
  - Show the patterns and trends across our past audits
  - Do we have bad habits in this repo that never go away?
  - List the persistent, chronic problems that were flagged more than once
  - We fix things and they return, every time
  - What gets reintroduced or repeats most often in the code?
  - Is there a pattern in what the audits keep flagging?
  - Which mistakes crop up repeatedly, or always come back after a fix?
  - What have we fixed that broke again?
  - Which findings are stubborn, and always there?
  - Where do we never learn, and trip over the same thing twice?
  - Which findings were closed, and later returned?
  - Why is the same thing flagged each time?
patterns:
  - '^(\w+,? ){0,4}(what|which( findings| issues| problems| mistakes| ones)?) (keeps?|is|are) (coming back|recurring)\b'
  - '^(\w+,? ){0,5}recurring (findings|issues)\b'
  - '\b(findings|mistakes)\b.{0,30}\b(repeat|reappear|recur|(come|came|coming) back)'
  - '^(please )?roast (it|(my|our|the|this) (code|codebase|repo|repository)|[~.]{0,2}/\S+)\W*$'

intake_schema:
  - id: repo_path
    title: Repository
    prompt: Which repository?
    help: Its path, or its name in one of the folders of `repositories`.
    max: 4096
    remember: session
    extract:
      pattern: '(?:^|[\s"`(=])((?:~|\.\.?)?/[^\s"`,;]*[^\s"`,;.:?!)])'
      name_after: [roast, of, for, in, repository, repo, codebase]
  - id: tone
    title: Tone
    type: select
    options: [auto, plain, curious, blunt, roast]
    required: false
    ask: false
    remember: session

steps:
  - id: query
    title: Look up the recurring findings
    tool: repo_audit.query_recurring_issues
    with: { repo_path: '${{ answers.repo_path }}', tone: '${{ answers.tone }}' }
    on_failure: fail

outputs:
  findings: ${{ steps.query.findings }}
  patterns: ${{ steps.query.patterns }}
  repo_path: ${{ steps.query.repo_path }}
  audited_repo_path: ${{ steps.query.repo_path }}
  reply: ${{ steps.query.reply }}
  quick_replies: [Give me a fix prompt, Scan it again]
