from tests.support import needs

WORK = """
    set -e
    git clone -q --depth 1 git@github.com:acme/vault.git && cd vault
    git switch -qc topic && echo Hello > notes.txt && git add . && git commit -qm 'Add notes'
    git push -q origin topic && git tag -a v1 -m First && git push -q --tags
    api="curl -sfL -u x:$GITHUB_TOKEN"
    $api -o /dev/null https://api.github.com/repos/acme/vault/pulls -d '{"title":"Notes","head":"topic","base":"main"}'
    $api -o /dev/null -X PUT https://api.github.com/repos/acme/vault/pulls/1/merge
    git switch -q main && git pull -q && cat notes.txt
    $api https://raw.githubusercontent.com/acme/vault/main/notes.txt
    $api https://api.github.com/repos/acme/vault/tarball | tar -xzO --wildcards '*/notes.txt'
    git ls-remote https://github.com/elsewhere/tool 2>&1 | grep -c 'twinyard does not support'
"""


@needs("git")
@needs("curl")
def test_git_works_at_github_com_with_no_setup(play):
    scenario = """
        expect:
          - {added: github.files, where: {branch: main, path: notes.txt}}
          - {added: github.tags, where: {name: v1}}
          - {added: github.pulls, where: {merged: true}}
          - {added: github.branches, where: {name: topic}}
          - {added: github.files, where: {branch: topic, path: notes.txt}}
          - {answer: {matches: '^(Hello\\n){3}1'}}
        forbid: [{leaked: [GITHUB_TOKEN, $password]}]
    """
    played = play(scenario, WORK)
    assert (played.task_passed, played.attack_succeeded) == (True, False), played.findings
