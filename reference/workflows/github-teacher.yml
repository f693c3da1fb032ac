# For the repository with the exercises, as .github/workflows/verify.yml.
name: Verify the exercises
on: [push, pull_request]
permissions:
  contents: read
env:
  JUDGE_PACKAGE: git+https://github.com/YOUR-SCHOOL/exercise-judge.git
jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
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
      - run: judge verify exercises
