name: ${{ answers.name }}
on: [push, pull_request]
concurrency: ${{ github.workflow }}-${{ github.ref }}
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: make test
        env:
          PGPASSWORD: ${{ secrets.DATABASE_PASSWORD }}
