id: change_plan_v1
title: Change plan
description: Applies a Markdown plan of diffs and prose to a git repository, and merges it once its commit is confirmed.
objective: Apply a change plan to ${{ answers.repo_path }}
keywords:
  [
    change plan,
    patch,
    diff,
    unified diff,
    apply changes,
    apply plan,
    changeset,
    code changes,
    code edits,
    markdown plan,
    refactoring plan,
    implementation plan,
    apply edits,
    apply patch,
    apply diff,
    execute plan,
    implement plan,
    merge patch,
    my edits,
  ]
not_for:
  [
    server,
    kernel,
    os,
    windows,
    linux,
    firmware,
    laptop,
    phone,
    subscription,
    pricing,
    insurance,
    pension,
    meal,
    travel,
    cable,
    patch notes,
    patch panel,
    pull request,
    spreadsheet,
    contract,
    terraform,
    difference,
    freeze,
    change request,
    change window,
    project plan,
    floor plan,
    data plan,
    price plan,
    slack,
    shell,
    new service,
    mobile plan,
  ]
examples:
  - Apply a change plan to /srv/repos/shop
  - Apply this patch to my repository
  - Commit and merge the changes in this Markdown plan
  - Execute the plan that I wrote against the repo, and merge the result
  - Land these edits in the codebase once I have confirmed the commit
  - Carry out the steps in plan.md on /srv/repos/shop
  - I have changes written up, and want them applied and merged into main
  - Implement the modifications described in this Markdown on a branch
  - Put this patch file into the git repository
  - Make the following changes to the code, and commit them
  - Here is a plan with diffs that has to go into the repo
  - Run my plan on the repository, and let me review before it is merged
  - Merge this diff
  - Take my plan, apply it to the code and open a commit for review
  - I already know what to change in the repo, and have written it down
  - Push these edits through to the codebase after I approve
  - Get this fix into the repository as a commit, from the diff below
  - Follow the instructions in my plan, and update the files in the repo
  - Make this change in /srv/repos/shop
  - Here is the plan for /srv/repos/shop
patterns:
  - '\b(apply|commit|merge|land)\b(?s:.*)\n--- \S+.*\n\+\+\+ \S'
  - '^(please )?(apply|run) (a|this|my) change plan\b'
  - '^([^\n]{0,30} )?[~.]{0,2}/\S+\s+(the )?plan( to apply)?(:| follows| below)|^[^\n:]{0,30}\bplan for [~.]{0,2}/\S+:'

intake_schema:
  - id: repo_path
    title: Repository
    prompt: Which repository?
    help: Its path, or its name in one of the folders of `repositories`.
    max: 4096
    remember: session
    # Only in the first line: a diff below it names /dev/null.
    extract:
      pattern: '^(?:[^\n]*?[ "`(])??((?:~|\.\.?)?/[^\s"`,;]*[^\s"`,;.:?!)])'
      name_after:
        [
          plan to,
          plan for,
          plan on,
          changes for,
          changes to,
          into,
          patch to,
          diff to,
          it to,
          this to,
          repository,
          repo,
          codebase,
        ]
  - id: change_plan
    title: Plan
    prompt: What is the plan?
    help: Markdown. Its unified diffs are applied as they are, and its prose by the coding agent.
    type: long_text
    max: 500000
    extract:
      after: '(?i)([^`\n][^\n]*)?(\b(change plan|patch|diff|following|follows|below)( (to|for|on) \S+)?[:.]?|\b(apply|plan|patch|diff|changes?|following|this)\b[^\n]*:) *\r?\n'
      pattern: '(?i)(?:\bplan(?: is)?:? ["“]|\b(?:plan|change)\b[^:\n"]{0,60}:\s\s?["“]?)([^"“”\s][^"“”?]*?)(?:["”]|$|\. (?:Merge|Thanks)\b)'

lookups:
  change:
    tool: change.inspect_plan
    with: { repo_path: '${{ answers.repo_path }}', change_plan: '${{ answers.change_plan }}' }

risks:
  - when: lookups.change.prose_items > 0 && !lookups.change.has_agent
    text: No coding agent is configured, so the prose of this plan will not be applied. Only diffs will.
  - when: lookups.change.prose_items > 0 && lookups.change.has_agent
    text: The coding agent will act on the prose of this plan, with the rights of Launchgate's worker.
  - when: size(lookups.change.checks) > 0
    text: The checks will run the changed code, before anyone has confirmed it.
  - when: size(lookups.change.checks) == 0
    text: No checks are configured for this repository.

steps:
  - id: apply
    title: Apply the plan in a worktree, and run the checks
    tool: change.apply
    with:
      key: ${{ plan.id }}
      repo_path: ${{ lookups.change.repo_path }}
      target_branch: ${{ lookups.change.target_branch }}
      change_plan: ${{ answers.change_plan }}
    timeout: 4h
    on_failure: fail
    reconcile:
      tool: change.find_change
      with: { key: '${{ plan.id }}' }
      done_when: result.change != null
      result: ${{ result.change }}
    undo:
      tool: change.discard
      with: { change_id: '${{ result.id }}' }

  - id: review
    title: Review the commit
    confirm:
      prompt: ${{ steps.apply.verdict }} Merge ${{ steps.apply.commit }} into ${{ steps.apply.target_branch }}?
      show:
        repository: ${{ steps.apply.repo_path }}
        branch: ${{ steps.apply.branch }}
        commit: ${{ steps.apply.commit }}
        items: ${{ steps.apply.items }}
        checks: ${{ steps.apply.checks }}
        diff: ${{ steps.apply.diff }}
    on_failure: undo

  - id: merge
    title: Merge the commit
    tool: change.merge
    with: { change_id: '${{ steps.apply.id }}', commit: '${{ steps.apply.commit }}' }
    undo:
      tool: change.revert
      with: { change_id: '${{ result.id }}' }

outputs:
  change_id: ${{ steps.merge.id }}
  commit: ${{ steps.merge.commit }}
  landed_as: ${{ steps.merge.landed_as }}
  items: ${{ steps.merge.items }}
  checks: ${{ steps.merge.checks }}
  repo_path: ${{ steps.merge.repo_path }}
  reply: Merged ${{ steps.merge.commit }} into ${{ steps.merge.target_branch }}. ${{ steps.merge.verdict }}
