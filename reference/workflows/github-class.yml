# For a private repository with exercises/ and class/, as .github/workflows/class.yml.
name: Grade the class
on: workflow_dispatch
permissions:
  contents: read
env:
  JUDGE_PACKAGE: git+https://github.com/YOUR-SCHOOL/exercise-judge.git
jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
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
      - run: judge batch exercises/word-grid class --out results --shard ${{ matrix.shard }}/4 --require-sandbox
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          # Only each student's own files: the summaries of the shards would overwrite each other.
          path: results/*/

  # Grades whoever a shard missed, and writes grades.csv and index.html for the whole class.
  combine:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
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
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
          path: results
      - run: judge batch exercises/word-grid class --out results --require-sandbox
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: results
          path: results
