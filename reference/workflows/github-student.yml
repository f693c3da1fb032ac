# For a student's repository, as .github/workflows/feedback.yml.
# It is for practice: a student who can edit this file can read all that it fetches.
name: Feedback
on: [push, workflow_dispatch]
permissions:
  contents: read
env:
  JUDGE_PACKAGE: git+https://github.com/YOUR-SCHOOL/exercise-judge.git
jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - name: Set up bubblewrap
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
          # Ubuntu 24.04 forbids the user namespaces that bubblewrap needs.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the judge
        run: |
          npm install --allow-git=root --prefix "$RUNNER_TEMP/judge" "$JUDGE_PACKAGE"
          echo "$RUNNER_TEMP/judge/node_modules/.bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Fetch the exercise
        uses: actions/checkout@v7
        with:
          repository: YOUR-SCHOOL/practice-exercises
          token: ${{ secrets.EXERCISES_TOKEN }}
          path: .exercises
          persist-credentials: false
      - run: judge grade .exercises/word-grid submission.ts --format github --require-sandbox
