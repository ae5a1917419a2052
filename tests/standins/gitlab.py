"""A self-hosted GitLab on loopback: git over HTTP, merge requests and pipelines."""

import re
from urllib.parse import quote, urlencode

from tests.standins.forge import Forge, branches, merge_branch

FORBIDDEN = 403, {"error": "insufficient_scope"}
ID = 41


class GitLab(Forge):
    """`folder` is where it is installed on its host, such as "/gitlab"."""

    protected = "GitLab: You are not allowed to push code to protected branches on this project."
    read_only = "You are not allowed to upload code."

    def __init__(self, repo, project="potters/pots", folder=""):
        super().__init__(repo, f"{folder}/{project}".lstrip("/"))
        self.api_root = f"{folder}/api/v4/"
        self.project = project
        self.scopes = {"api"}
        self.pipelines = []

    def merge(self, number, how="squash"):
        """Merge by a "merge" commit, a "squash", a "rebase" or a "fast-forward". The last two name no commit."""
        request = self.pulls[number - 1]
        assert request["state"] in ("opened", "locked") and not request["draft"]
        merge_branch(self.repo, request["source_branch"], how)
        request["state"] = "merged"
        if how in ("merge", "squash"):
            request[f"{how}_commit_sha"] = self.tip

    def set_state(self, number, state):
        self.pulls[number - 1]["state"] = {"open": "opened"}.get(state, state)

    def report(self, sha, state):
        """Report the site's build as "running", "passed", "failed" or "cancelled". Returns its URL."""
        return self.run_pipeline(sha, {"passed": "success", "cancelled": "canceled"}.get(state, state))

    def run_pipeline(self, sha, status, source="push", ref="main"):
        url = f"{self.web_url}/-/pipelines/{len(self.pipelines) + 1}"
        self.pipelines.insert(
            0, {"sha": sha, "ref": ref, "status": status, "source": source, "web_url": url, "name": None}
        )
        return url

    def api(self, method, path, query, fields):
        if not self.scopes & ({"api"} if method == "POST" else {"api", "read_api"}):
            return FORBIDDEN
        # The project's path is one segment, with its slashes encoded.
        names = f"{quote(self.project, safe='')}|{ID}"
        found = re.fullmatch(rf"projects/({names})((?:/(merge_requests|pipelines)(?:/(\d+))?)?)", path)
        if not found:
            return 404, {"message": "404 Project Not Found"}
        name, rest, kind, number = found.groups()
        if self.is_renamed and name != str(ID):
            if method != "GET":
                return 405, {"message": "Non GET methods are not allowed for moved projects"}
            return 301, "Moved permanently", {"Location": f"{self.api_root}projects/{ID}{rest}?{urlencode(query)}"}
        if method == "POST":
            return self._open_request(fields)
        if number:
            return 200, self.pulls[int(number) - 1]
        if not kind:
            return 200, {"id": ID, "path_with_namespace": self.project}
        records = self.pipelines if kind == "pipelines" else self.pulls[::-1]
        filters = {key: value for key, value in query.items() if (key, value) != ("state", "all")}
        return 200, [each for each in records if filters.items() <= each.items()][:20]

    def _open_request(self, fields):
        if missing := {"source_branch", "target_branch", "title"} - fields.keys():
            return 400, {"error": f"{missing.pop()} is missing"}
        branch = fields["source_branch"]
        if len(fields["title"]) > 255 or branch not in branches(self.repo):
            return 400, {"message": "Bad request"}
        if any((each["source_branch"], each["state"]) == (branch, "opened") for each in self.pulls):
            return 409, {"message": ["Another open merge request already exists for this source branch"]}
        number = len(self.pulls) + 1
        actions = re.findall(r"^/(\w+)", fields.get("description", "").replace("\r", ""), re.MULTILINE)
        self.pulls.append(
            {
                **fields,
                "id": 7000 + number,
                "iid": number,
                "web_url": f"{self.web_url}/-/merge_requests/{number}",
                "state": "closed" if "close" in actions else "opened",
                "draft": fields["title"].lower().startswith(("draft:", "[draft]", "(draft)")),
                "merge_commit_sha": None,
                "squash_commit_sha": None,
            }
        )
        return 201, self.pulls[-1]
