# A GitHub Actions workflow. Copy it to .github/workflows/, and the script `job` to ci/hiptest-job.
# The repository variable HIPTEST_BUNDLE is the path of hiptest.tar.gz on the runner.
name: hiptest

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
    inputs:
      start_afresh:
        description: Accept an intended change, by not comparing with the last green run
        type: boolean

permissions:
  contents: read

# Two runs at once would disturb each other's benchmarks.
concurrency: hiptest

jobs:
  hiptest:
    runs-on: [self-hosted, linux, x64] # Add the label of one kind of GPU host.
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4

      - name: Fetch the last green run
        if: ${{ !inputs.start_afresh }}
        uses: actions/cache/restore@v4
        with:
          path: last-green
          key: hiptest-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: hiptest-

      - name: Run and compare
        env:
          BUNDLE: ${{ vars.HIPTEST_BUNDLE }}
        run: ci/hiptest-job "$BUNDLE" last-green results

      - name: Keep this run as the last green one
        uses: actions/cache/save@v4
        with:
          path: last-green
          key: hiptest-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Show the changes
        if: ${{ !cancelled() && hashFiles('results/changes.md') != '' }}
        run: cat results/changes.md >>"$GITHUB_STEP_SUMMARY"

      - name: Keep the JUnit file and the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: hiptest-${{ github.run_attempt }}
          path: results
