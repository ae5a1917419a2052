"""A blog's repository and its forge, which are only asked: nothing is pushed or opened."""

from webapp.errors import PermanentError
from webapp.git.forge import find_forge
from webapp.git.probe import TIMEOUT, probe
from webapp.git.remote import Remote


def try_repository(given, report):
    report.say("The repository")
    with report.step("Reading"):
        remote = Remote.parse(given.get("url", ""), given.get("token", ""))
        report.secrets.update(filter(None, [remote.password]))
        access = probe(remote)
        branch = access.default_branch
        tip = remote.git(None, "ls-remote", "origin", f"refs/heads/{branch}", timeout=TIMEOUT).decode().split()[0]
        report.passed(f"It can be read. Its default branch is {branch}.")
        with report.step("Pushing"):
            if access.push_refusal:
                raise PermanentError(access.push_refusal)
            report.passed("The host would let a push in.")
        with report.step("The host's API"):
            _try_forge(find_forge(remote), branch, tip, report)


def _try_forge(forge, branch, tip, report):
    if not forge:
        report.skipped("Pull requests and builds, as no API of GitHub, GitLab or Gitea answers to this token.")
        return
    with report.step("Pull requests"):
        forge.recent_pulls(branch)
        report.passed("Its pull requests can be read.")
    with report.step("Builds"):
        builds = forge.report(tip, branch)
        if builds.lacking:
            raise PermanentError(f"The token may not read: {', '.join(builds.lacking)}.")
        latest = builds.verdict.result if builds.verdict else "none"
        report.passed(f"Its builds can be read. That of the latest commit: {latest}.")
