results:
  main.install: { url: 'http://127.0.0.1:20001', admin_url: 'http://127.0.0.1:20001/wp-admin/', admin_user: admin }

tests:
  - name: installs WordPress, names it, and takes both back
    answers: { site_title: Fall Promo, admin_email: web@example.com }
    undo: true
    expect:
      calls:
        - { tool: wordpress.install, with: { admin_email: web@example.com } }
        - { tool: wordpress.update_settings, with: { title: Fall Promo } }
      undo_calls: [{ tool: wordpress.reset_settings }, { tool: wordpress.uninstall }]

  - name: tries an installation that failed once more
    answers: { site_title: Fall Promo, admin_email: web@example.com }
    replies:
      main.install: [{ error: the database did not start }]
    expect:
      calls: [{ step: main.install, times: 2 }, main.settings]
      outputs: { url: 'http://127.0.0.1:20001', admin_user: admin }
