id: wordpress_provision_v1
title: WordPress installation
description: Installs WordPress with its database and an administrator, and gives the site its title.
internal: true

intake_schema:
  - { id: site_title, prompt: What is the public site title?, type: text, max: 200 }
  - { id: admin_email, prompt: Admin email for notifications?, type: email }
  - { id: admin_password, prompt: Password for the administrator?, type: secret, generate: true }

tool_preferences:
  cms: { preferred: wordpress, alternatives: [ghost] }

# The site is named by the plan's id, and no undo call reads an answer, so an amendment keeps the site and its address.
steps:
  - id: install
    title: Install WordPress
    tool: cms.install
    with:
      site: ${{ plan.id }}
      admin_email: ${{ answers.admin_email }}
      admin_password: ${{ answers.admin_password }}
    retry: { attempts: 2, backoff: 2s }
    undo:
      tool: cms.uninstall
      with: { site: '${{ plan.id }}' }

  - id: settings
    title: Name the site ${{ answers.site_title }}
    tool: cms.update_settings
    with:
      site: ${{ plan.id }}
      title: ${{ answers.site_title }}
    undo:
      tool: cms.reset_settings
      with: { site: '${{ plan.id }}' }

outputs:
  url: ${{ steps.install.url }}
  admin_url: ${{ steps.install.admin_url }}
  admin_user: ${{ steps.install.admin_user }}
