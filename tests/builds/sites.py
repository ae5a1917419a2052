"""An invented site, and what its files are made of.

An image's alt text is its colour, so a test can tell whether a URL gives the right picture, however it was converted.
"""

import random
import zlib
from dataclasses import dataclass, field

from PIL import Image

from tests.support.images import saved

HOST, OTHER_HOST = "pots.test", "poterie.test"
PORT, MARK = "@PORT@", "@MARK@"  # Filled in when the site is built.
ORIGIN, OTHER_ORIGIN = f"http://{HOST}:{PORT}", f"http://{OTHER_HOST}:{PORT}"
WORDS = "ash bisque bowl clay cone crackle flux foot glaze grog jug kiln lid oxide rim shelf slab slip trim wheel wax"


@dataclass(frozen=True)
class Site:
    generator: str
    name: str
    command: str
    files: dict[str, str | bytes]
    served: dict[str, str]  # The folder of output at each URL. The first is the site's own.
    posts: int  # How many the build makes, lest a slip in the files leave little to compare.
    covers: dict[str, str] = field(default_factory=dict)  # Colours, by post.
    unruled: tuple[str, ...] = ()  # Files whose URL comes from code, so that only the site can tell it.
    unknown_links: tuple[str, ...] = ()  # The words of links to files that the build renames. They lead to the post.
    hidden_in_plain: tuple[str, ...] = ()  # Folders of posts whose names only the generator gives a meaning.
    post_page: str = "article.post"  # Selects something on a post's page alone.
    body: str = ".body"

    def __str__(self):
        return f"{self.generator}-{self.name}"

    def files_at(self, port):
        return {
            path: data.replace(PORT, str(port)).replace(MARK, mark_of(path)).encode() if isinstance(data, str) else data
            for path, data in self.files.items()
        }


def mark_of(path):
    """A word that only this file has, by which its page is found in the build."""
    return f"mark{zlib.crc32(path.encode()):08x}"


def text(front_matter, *paragraphs, fence="---", more=""):
    """A content file with an opening of its own. Its mark comes last, where no summary shows it."""
    opening = " ".join(random.Random(front_matter).choices(WORDS.split(), k=30)).capitalize() + "."
    header = f"{fence}\n{front_matter}\n{fence}" if fence else front_matter
    return "\n\n".join(filter(None, [header, opening, more, *paragraphs, MARK])) + "\n"


def image(colour, kind="PNG"):
    """A picture with enough grain to pass 10 KB, below which Docusaurus builds it into the page."""
    grain = Image.frombytes("RGB", (160, 120), random.Random(colour).randbytes(160 * 120 * 3))
    return saved(Image.blend(Image.new("RGB", grain.size, colour), grain, 0.05), kind)


def layout(title, url, content, kind="post", head="", top="", language="en"):
    """A page's HTML, around expressions in the generator's template language."""
    return (
        f'<!doctype html><html lang="{language}"><head><meta charset="utf-8"><title>{title} | Pots</title>'
        f'<link rel="canonical" href="{url}">{head}</head><body><main><article class="{kind}"><h1>{title}</h1>{top}'
        f'<div class="body">{content}</div></article></main></body></html>'
    )
