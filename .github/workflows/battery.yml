# The nightly battery. It fails on a silent wrong, an incomplete run, or a regression since the last passing night.
name: Battery

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: battery

jobs:
  battery:
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: shorthand, options: --model none --runs 1 }
          - { name: saboteur, options: --model saboteur --runs 21 }
          - { name: claude, options: --model anthropic:claude-haiku-5-5 --runs 5 --max-cost 5, needs_key: true }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install --constraint requirements.lock .
      - uses: actions/cache/restore@v4
        with:
          path: last-report.json
          key: battery-${{ matrix.name }}-${{ github.run_id }}
          restore-keys: battery-${{ matrix.name }}-
      - name: Run
        env:
          ANTHROPIC_API_KEY: ${{ matrix.needs_key && secrets.ANTHROPIC_API_KEY || '' }}
        run: |
          compare=()
          if [ -f last-report.json ]; then compare=(--compare last-report.json); fi
          ledgerhand-eval run ${{ matrix.options }} --jobs 4 "${compare[@]}" --json last-report.json
      - uses: actions/cache/save@v4
        with:
          path: last-report.json
          key: battery-${{ matrix.name }}-${{ github.run_id }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: battery-${{ matrix.name }}
          path: battery-results
