# Copy to .github/workflows/. It assumes that voirdire is a development dependency of your project.
name: Audit the judge

on:
  pull_request:
    paths: ["judge/**"]
  # A hosted model can change when your code does not.
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci

      # --refresh asks afresh: stored replies would only repeat the last result.
      # judge/baseline holds the verdicts.jsonl of an audit that you accepted. Leave --against out until you have one.
      # --max-cost must cover the last round that --dry-run shows: about $75 for this model and a prompt like whole-trace.
      # Most audits end long before that round.
      # Any exit code but 0 fails the job: 3 is a fail, 4 inconclusive, and 5 a cap or an outage.
      - name: Audit
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: >
          npx --no-install voirdire audit
          --judge openai:gpt-5.4 --rubric judge/prompt.md
          --against judge/baseline --refresh --max-cost 100
          --out reports/audit --junit reports/audit/junit.xml

      - name: Show the report
        if: ${{ !cancelled() && hashFiles('reports/audit/report.md') != '' }}
        run: cat reports/audit/report.md >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: audit
          path: reports/audit
