# Jobs for .gitlab-ci.yml. Keep the ones that fit the repository.
# Bubblewrap works only on a runner that allows user namespaces. On an Ubuntu 24.04 host that takes:
#   sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
variables:
  JUDGE_PACKAGE: git+https://gitlab.com/YOUR-SCHOOL/exercise-judge.git

default:
  image: node:22
  before_script:
    - apt-get update -qq && apt-get install -y -qq bubblewrap
    - npm install --allow-git=root --prefix /opt/judge "$JUDGE_PACKAGE"
    - export PATH="/opt/judge/node_modules/.bin:$PATH"

# In a student's repository, for practice. EXERCISES_URL is a CI variable.
feedback:
  script:
    - git clone --depth 1 "$EXERCISES_URL" /opt/exercises
    - judge grade /opt/exercises/word-grid submission.ts --format junit --output feedback.xml
  artifacts:
    when: always
    reports:
      junit: feedback.xml

# In the teacher's private repository, with exercises/ and class/.
shard:
  parallel: 4
  script:
    - judge batch exercises/word-grid class --out results --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --require-sandbox
  artifacts:
    when: always
    paths: [results]

combine:
  needs: [shard]
  when: always
  script:
    - judge batch exercises/word-grid class --out results --require-sandbox
  artifacts:
    when: always
    paths: [results]
