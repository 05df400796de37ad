id: repo_apply_fix_v1
title: Fix prompt as a change plan
description: Sends the session's last fix prompt on as a change plan.
objective: Fix audit findings in ${{ answers.repo_path }}
examples:
  - Send it as a change plan

follows: fix_prompt
patterns:
  - '^((please|ok|okay|now|yes),? )*(apply|send|run) (it|that|the fix( prompt)?)( on)?( as a change plan)?(,? please)?\W*$'

intake_schema:
  # The prompt's own repository, even if the session has turned to another since.
  - { id: fix_repo_path, title: Repository of the prompt, prompt: Which repository?, remember: session }
  - { id: repo_path, title: Repository, ask: false, default: '${{ answers.fix_repo_path }}' }
  - { id: fix_prompt, title: Fix prompt, prompt: What is the fix prompt?, type: long_text, remember: session }
  - { id: change_plan, title: Plan, type: long_text, ask: false, default: '${{ answers.fix_prompt }}' }

modules:
  - id: change
    title: Change plan
    provisioning_capsule: change_plan_v1

outputs:
  change_id: ${{ modules.change.change_id }}
  commit: ${{ modules.change.commit }}
  repo_path: ${{ modules.change.repo_path }}
  reply: ${{ modules.change.reply }}
