# Grades the files that a pull request adds or changes under submissions/, and shows the result on
# the run's summary page. Copy it to .github/workflows/.
#
# The problems and gavel come from the base branch, so a pull request cannot change its own tests.
# The job has no secret, no salt and a read-only token. Never change its trigger to
# pull_request_target, which would run a stranger's code beside a token that can write.
#
# If gavel is not part of this repository, set the repository variable GAVEL_REPOSITORY to its
# OWNER/NAME.
name: Grade

on:
  pull_request:
    paths: ["submissions/**"]

permissions:
  contents: read

concurrency:
  group: grade-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      GAVEL: ${{ github.workspace }}/${{ vars.GAVEL_REPOSITORY && 'tool' || 'base' }}/gavel
    steps:
      - name: Check out the base branch's problems
        uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
          persist-credentials: false

      - name: Check out gavel
        if: vars.GAVEL_REPOSITORY
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.GAVEL_REPOSITORY }}
          path: tool
          persist-credentials: false

      - name: Check out the pull request
        uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          path: pull
          fetch-depth: 0
          persist-credentials: false

      - name: Collect its files
        working-directory: pull
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        shell: bash
        run: |
          mkdir -p ../changed/submissions
          git diff --name-only -z --diff-filter=d "$BASE...HEAD" -- submissions/ |
            xargs -0 -r cp --parents --no-dereference --recursive --target-directory=../changed --

      - name: Grade them
        working-directory: base
        run: |
          "$GAVEL" grade ../changed/submissions --hunt --html ../report.html --markdown \
            >> "$GITHUB_STEP_SUMMARY"

      - name: Keep the report
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report.html

      - name: Fail unless every file is placed and accepted
        working-directory: base
        shell: bash
        run: |
          "$GAVEL" grade ../changed/submissions --json |
            jq --exit-status '.unplaced == [] and all(.submissions[]; .verdict == "AC")'
