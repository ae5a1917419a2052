"""Openverse, Pexels and a host of images, in one server."""

import re

from tests.standins.server import Reply, StandIn, let_pass_for_public, route
from tests.support.images import picture

KEY = "pexels-key-4711"
COUNT = 23
HOST = "photos.test"
WIKIMEDIA = "upload.wikimedia.org"  # Played by this server: its calls go to loopback.


class Photos(StandIn):
    def __init__(self):
        super().__init__()
        self.public = self.url.replace("127.0.0.1", HOST)

    def stand_in(self, monkeypatch):
        """Send searches here, and let HOST alone pass for a public address."""
        from webapp.heroes import photos

        photos._search.cache_clear()
        let_pass_for_public(monkeypatch, HOST)
        let_pass_for_public(monkeypatch, WIKIMEDIA)
        monkeypatch.setattr(photos, "OPENVERSE", f"{self.url}/v1/images/")
        monkeypatch.setattr(photos, "PEXELS", f"{self.url}/v1/search")

    @route("GET", "/v1/images/")
    def openverse(self, call):
        size, page = int(call.arg("page_size", 20)), int(call.arg("page", 1))
        if size > 20:
            return Reply(401, {"detail": "page_size may not exceed 20 for anonymous requests"})
        numbers = range(COUNT if call.arg("q") != "nothing" else 0)
        results = [
            {
                "title": f"<b>Kiln</b> {n}",
                "url": f"{self.public}/photo/{n}.jpg",
                "thumbnail": f"https://{HOST}/photo/{n}.jpg",
                "creator": None if n == 1 else "potter42",
                "creator_url": None,
                "foreign_landing_url": f"https://{HOST}/page/{n}",
                "license": "by-sa",
                "license_version": "4.0",
                "license_url": "https://creativecommons.org/licenses/by-sa/4.0/",
            }
            for n in numbers[(page - 1) * size : page * size]
        ]
        return {"result_count": len(numbers), "page_count": -(-len(numbers) // size), "page": page, "results": results}

    @route("GET", "/v1/search")
    def pexels(self, call):
        if call.headers["Authorization"] != KEY:
            return Reply(401, {"code": "Unauthorized"})
        if not call.arg("query") or int(call.arg("per_page", 15)) > 80:
            return Reply(400, {"code": "Bad Request"})
        sizes = dict.fromkeys(("original", "large2x", "medium"), f"{self.public}/photo/7.jpg")
        photo = {"url": "https://www.pexels.com/photo/7/", "photographer": "glazer", "alt": "A bowl", "src": sizes}
        return {"total_results": 1, "page": 1, "photos": [photo]}

    @route("GET", r"/photo/(\d+)\.jpg")
    def photo(self, call, number):
        if call.headers["Host"].startswith(WIKIMEDIA) and not re.search(r"https?://|@", call.headers["User-Agent"]):
            return Reply(403, "Please set a user-agent and respect our robot policy.")
        colour = f"hsl({int(number) * 37 % 360}, 40%, 55%)"
        return Reply(200, picture(size=(480, 320), colour=colour), {"Content-Type": "image/jpeg"})

    @route("GET", "/moved")
    def moved(self, call):
        return Reply(302, "", {"Location": call.arg("to")})

    @route("GET", "/page")
    def page(self, call):
        return Reply(200, "<p>Not an image</p>", {"Content-Type": "text/html"})
