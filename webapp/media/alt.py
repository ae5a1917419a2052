"""Writing alt text wherever a post shows an image without any."""

from collections.abc import Iterable, Sequence

from webapp.bulk.plan import Plan
from webapp.bulk.step import File, Hit
from webapp.content.media.alt_text import gaps_in
from webapp.content.media.mentions import Finder, plain
from webapp.content.paths import name_of
from webapp.errors import PermanentError
from webapp.media.step import MediaStep, Stock, posts_naming
from webapp.wording import CONTROL, counted

MAX_LENGTH = 1000


class WriteAltText(MediaStep, frozen=True):
    kind = "write_alt_text"

    texts: dict[str, str]  # By the image's path.

    def title(self, posts: int, pages: int) -> str:
        return f"Write alt text for {min(self.texts) if len(self.texts) == 1 else counted(len(self.texts), 'image')}"

    def reach(self, plan: Plan) -> Iterable[int]:
        finder = self.once(plan, self._finder)
        return posts_naming(plan, self.texts, lambda path, text: any(finder.mentions(path, text)))

    def hits(self, plan: Plan, file: File) -> Sequence[Hit]:
        found = [
            each for each in self.once(plan, self._finder).mentions(file.path, file.text) if each.path in self.texts
        ]
        gaps = gaps_in(plan.site, file.path, file.text, found)
        return [Hit(gap.start, gap.end, gap.filled(self.texts[gap.image])) for gap in gaps]

    def _finder(self, plan: Plan) -> Finder:
        stock, names = plan.shared(Stock), tuple(plain(name_of(path)) for path in self.texts)
        return Finder(plan.site, [path for path in stock.images if plain(path).endswith(names)], stock.bundles)


def write_alt_text(typed: Iterable[tuple[str, str]]) -> WriteAltText:
    """Return the step for what was typed beside each image. Those left empty are passed over."""
    texts = {path: words for path, text in typed if (words := " ".join(CONTROL.sub(" ", text).split()))}
    if not texts:
        raise PermanentError("Type the alt text for at least one image.")
    if max(map(len, texts.values())) > MAX_LENGTH:
        raise PermanentError(f"Alt text can have up to {MAX_LENGTH:,} characters.")
    return WriteAltText(texts)
