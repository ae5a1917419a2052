"""A blog's deployed site."""

from tests.standins.server import Reply, StandIn, route


class Site(StandIn):
    def __init__(self):
        super().__init__()
        self.status = 200
        self.files = {}

    @route("GET", "(.*)")
    def page(self, call, path):
        return Reply(self.status, self.files.get(path, "<html>A post</html>"))
