"""Other people's sites, and the Wayback Machine."""

import re
from urllib.parse import urlsplit

from tests.standins.server import Reply, StandIn, route


class Web(StandIn):
    """Answers for any host name. A path that is not in `pages` is not found."""

    keeps_alive = True

    def __init__(self):
        super().__init__()
        self.pages = {}

    def at(self, host, path):
        return f"http://{host}:{urlsplit(self.url).port}{path}"

    @route("GET", "(.*)")
    def page(self, call, path):
        return self.pages.get(path, Reply(404, "Not found"))


class Wayback(StandIn):
    """Has the archive's habits: statuses as strings, `http:` URLs, a list that forgets, and a block after a 429."""

    def __init__(self):
        super().__init__()
        self.captures = {}  # By URL: the status that each timestamp captured.
        self.unlisted = set()  # The availability API wrongly has nothing for these.
        self.allowance = 30
        self.is_blocked = False

    def admit(self, call):
        self.allowance -= 1
        self.is_blocked |= self.allowance < -1
        if self.allowance < 0:
            raise Reply(429, "Too Many Requests")

    def _nearest(self, url, timestamp):
        if not re.fullmatch(r"\d{4,14}", timestamp):
            raise Reply(400, "Bad timestamp")
        wanted = int(timestamp.ljust(14, "0"))
        return min(self.captures.get(url, {}), key=lambda each: abs(int(each) - wanted), default=None)

    @route("GET", "/wayback/available")
    def available(self, call):
        url = call.arg("url")
        taken = self._nearest(url, call.arg("timestamp", "9999"))
        if not taken or url in self.unlisted:
            return {"url": url, "archived_snapshots": {}}
        copy, status = f"http://web.archive.org/web/{taken}/{url}", str(self.captures[url][taken])
        closest = {"available": True, "url": copy, "timestamp": taken, "status": status}
        return {"url": url, "archived_snapshots": {"closest": closest}}

    @route("GET", r"/web/(\d+)/(.+)")
    def replay(self, call, timestamp, url):
        taken = self._nearest(url, timestamp)
        if not taken:
            return Reply(404, "Not archived")
        if taken != timestamp:
            return Reply(302, "", {"Location": f"https://web.archive.org/web/{taken}/{url}"})
        return Reply(self.captures[url][taken], "A copy", {"Memento-Datetime": taken})
