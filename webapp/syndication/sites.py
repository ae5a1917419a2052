"""The sites that are shared to by hand: the address of each one's form, its limits, and what its links look like."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote, urlencode

import regex

from webapp.platforms.announcement import inert, shorten
from webapp.platforms.signs import Signs

X_LINK = 23  # What X counts for a link of any length.
# X makes a link of anything like a domain, such as "ASP.NET". Taking too much for one only shortens the title sooner.
_DOMAIN = regex.compile(r"(?:https?://)?\b[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\S*", regex.IGNORECASE)
_LIGHT_ON_X = regex.compile(r"[\x00-\u10ff\u2000-\u200d\u2010-\u201f\u2032-\u2037]")
LONGEST_TITLE = 1000  # No site takes more, so no more is measured.


@dataclass(frozen=True)
class Site:
    label: str
    form: str
    signs: Signs
    url_field: str = "url"
    title_field: str = ""  # Empty where the form takes only the link, and reads the title from the page.
    fits: Callable[[str, str], bool] = lambda title, url: True
    mentions: bool = False  # Whether "@name" in the text would notify someone.
    longest_url: int | None = None

    def form_for(self, title: str, url: str) -> str | None:
        """Return the address of the site's form, filled in. None if the site does not take so long a URL."""
        if self.longest_url and len(url) > self.longest_url:
            return None
        title = (inert(title) if self.mentions else " ".join(title.split()))[:LONGEST_TITLE]
        if not self.fits(title, url):
            title = shorten(title, lambda short: self.fits(short, url))
        fields = {self.url_field: url} | ({self.title_field: title} if self.title_field else {})
        return f"{self.form}?{urlencode(fields, quote_via=quote)}"


def _length_on_x(text: str) -> int:
    """Count as X does, or higher: most scripts beyond Europe's count double, and so does each emoji."""
    plain = _DOMAIN.sub(lambda found: "x" * max(X_LINK, len(found[0])), text)
    return sum(1 if _LIGHT_ON_X.match(each) else 2 for each in plain)


SITES = {
    "linkedin": Site(
        "LinkedIn",
        "https://www.linkedin.com/sharing/share-offsite/",
        Signs(
            "linked ?in",
            r"(?:\w+\.)?linkedin\.com",
            r"{host}/(?:posts|pulse|feed/update)/[^/?#&]+|lnkd\.in/p/[\w-]+",
        ),
    ),
    "x": Site(
        "X",
        "https://x.com/intent/tweet",
        Signs("x|twitter|tweet", r"(?:mobile\.)?(?:x|twitter)\.com", r"{host}/\w+(?:/web)?/status/(?P<id>\d+)", r"\d+"),
        title_field="text",
        fits=lambda title, url: _length_on_x(title) + 1 + X_LINK <= 280,
        mentions=True,
    ),
    "threads": Site(
        "Threads",
        "https://www.threads.net/intent/post",
        Signs("threads", r"threads\.(?:net|com)", r"{host}/(?:@[\w.]+/post|t|share)/(?P<id>[\w-]+)"),
        title_field="text",
        fits=lambda title, url: len(f"{title} {url}".encode()) <= 500,  # It counts an emoji's bytes.
        mentions=True,
        longest_url=499,
    ),
    "reddit": Site(
        "Reddit",
        "https://www.reddit.com/submit",
        Signs(
            "reddit",
            r"(?:\w+\.)?reddit\.com",
            r"(?:{host}/(?:(?:r|u|user)/[\w-]+/)?(?:comments|s)|redd\.it)/(?P<id>\w+)(?:/[^/?#]+)?",
        ),
        title_field="title",
        fits=lambda title, url: len(title) <= 300,
    ),
    "hackernews": Site(
        "Hacker News",
        "https://news.ycombinator.com/submitlink",
        Signs("hacker ?news|hn", r"news\.ycombinator\.com", r"{host}/item\?id=(?P<id>\d+)", r"\d+"),
        url_field="u",
        title_field="t",
        fits=lambda title, url: len(title) <= 80,
    ),
    "lobsters": Site(
        "Lobsters",
        "https://lobste.rs/stories/new",
        Signs("lobsters", r"lobste\.rs", r"{host}/s/(?P<id>\w+)(?:/[^/?#]+)?"),
        title_field="title",
        fits=lambda title, url: len(title) <= 150,
        longest_url=250,
    ),
}
