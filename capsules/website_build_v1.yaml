id: website_build_v1
title: Website
description: A WordPress site with a theme, pages, analytics, a git repository and a check of the live site.
objective: Launch ${{ answers.site_title }} WordPress site
keywords: [website, site, wordpress, landing page, microsite, homepage, blog, cms]
examples:
  - Create a WordPress campaign site called "Fall Promo", admin is web@example.com
  - Build a website for our new product
  - Set up a landing page with Google Analytics
  - Launch a company blog

risks:
  - when: answers.hosting_target == 'local'
    text: A local site is reachable only from the machine that hosts it, and only while Launchgate runs there.
  - when: answers.analytics_id != null
    text: The analytics tag sends visitors' data to Google. The site has no consent banner.

tool_preferences:
  cms: { preferred: wordpress, alternatives: [ghost] }

modules:
  - id: wordpress_deploy
    title: WordPress Deployment
    questions:
      - id: hosting_target
        title: Hosting
        prompt: Where should WordPress run?
        help: A local site runs on the machine of Launchgate's worker.
        type: select
        options: [local]
        default: local
      - id: site_title
        title: Site title
        prompt: What is the public site title?
        type: text
        max: 200
        extract: { cues: [called, named, titled], quoted: true }
      - id: admin_email
        title: Admin email
        prompt: Admin email for notifications?
        type: email
      - id: admin_password
        title: Admin password
        prompt: Password for the administrator?
        type: secret
        generate: true
    provisioning_capsule: wordpress_provision_v1

  - id: wordpress_theme
    title: Theme and Pages
    depends_on: [wordpress_deploy]
    questions:
      - id: theme
        title: Theme
        prompt: Which theme should the site use?
        type: select
        options:
          - { value: twentytwentythree, label: Twenty Twenty-Three }
          - { value: twentytwentytwo, label: Twenty Twenty-Two }
          - { value: twentytwentyone, label: Twenty Twenty-One }
        default: twentytwentythree
      - id: pages
        title: Pages
        prompt: Which pages should it have, beside the home page?
        help: Separate the titles with commas. The navigation shows them in this order.
        type: list
        max: 50
        unique: true
        extract: { cues: [pages] }
        default: [About, Contact]
    steps:
      - id: theme
        title: Activate the theme ${{ answers.theme }}
        tool: cms.activate_theme
        with:
          site: ${{ plan.id }}
          theme: ${{ answers.theme }}
        undo:
          tool: cms.reset_theme
          with: { site: '${{ plan.id }}' }

      - id: page
        title: Publish the page ${{ item }}
        tool: cms.create_page
        needs: []
        for_each: answers.pages
        with:
          site: ${{ plan.id }}
          title: ${{ item }}
        undo:
          tool: cms.remove_page
          with: { site: '${{ plan.id }}', title: '${{ item }}' }

      - id: navigation
        title: Order the navigation
        tool: cms.order_navigation
        needs: []
        with:
          site: ${{ plan.id }}
          pages: ${{ answers.pages }}
        undo:
          tool: cms.reset_navigation
          with: { site: '${{ plan.id }}' }

  - id: analytics
    title: Analytics
    depends_on: [wordpress_deploy]
    questions:
      - id: analytics_id
        title: Analytics id
        prompt: What is the Google Analytics measurement id, if the site has one?
        help: It looks like G-AB12CD34EF.
        type: text
        required: false
        pattern: ^G-[A-Z0-9]{4,20}$
        extract: { pattern: '\bG-[A-Z0-9]{4,20}\b' }
    steps:
      - id: tag
        title: Add the analytics tag
        when: answers.analytics_id != null
        tool: cms.set_analytics
        with:
          site: ${{ plan.id }}
          measurement_id: ${{ answers.analytics_id }}
        undo:
          tool: cms.remove_analytics
          with: { site: '${{ plan.id }}' }

  - id: repository
    title: Git Repository
    optional: true
    steps:
      - id: scaffold
        title: Commit the site's description to a repository
        tool: git.scaffold
        with:
          repository: ${{ plan.id }}
          message: Describe the site as planned
          files:
            - path: README.md
              content: |
                # ${{ answers.site_title }}

                A WordPress site, made by the Launchgate plan `${{ plan.id }}`.

                `site.json` holds its title, theme, pages and analytics id. To change them, amend the plan:
                Launchgate then commits `site.json` and this file anew, and leaves every other file alone.
            - path: site.json
              json:
                title: ${{ answers.site_title }}
                hosting_target: ${{ answers.hosting_target }}
                theme: ${{ answers.theme }}
                pages: ${{ answers.pages }}
                analytics_id: ${{ answers.analytics_id }}
        undo:
          tool: git.delete_repository
          with: { repository: '${{ plan.id }}' }
    outputs:
      path: ${{ steps.scaffold.path }}

  - id: qa
    title: Quality Check
    optional: true
    depends_on: [wordpress_theme, analytics]
    steps:
      - id: check
        title: Check the live site
        tool: qa.check_site
        with:
          site: ${{ plan.id }}
          title: ${{ answers.site_title }}
          theme: ${{ answers.theme }}
          pages: ${{ answers.pages }}
          analytics_id: ${{ answers.analytics_id }}
        timeout: 2m
        retry: { attempts: 2, backoff: 2s }

outputs:
  site_url: ${{ modules.wordpress_deploy.url }}
  admin_url: ${{ modules.wordpress_deploy.admin_url }}
  admin_user: ${{ modules.wordpress_deploy.admin_user }}
  admin_password: ${{ answers.admin_password }}
  repository_path: ${{ modules.repository.path }}
