"""An article, together with the images that went into it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from webapp.content.portable import Origin, WrittenImage
from webapp.content.portable.origin import encoded
from webapp.models.post_image import ImageSource, Placement
from webapp.platforms.values import Article, url_key


@dataclass(frozen=True)
class Composition:
    article: Article
    origin: Origin
    in_body: list[WrittenImage]
    cover: WrittenImage | None
    own: list[tuple[WrittenImage, Placement]]  # Those on the blog's own host, each once.

    @property
    def unsettled(self) -> list[Placement]:
        return [placement for _, placement in self.own if not placement.is_settled]


class ImagePlacer:
    """Gives each image of a post its URL while the post is converted, and remembers which it was asked about."""

    def __init__(self, origin: Origin, placements: Iterable[Placement], *, is_preview: bool) -> None:
        self.origin = replace(origin, place_image=self._in_body)
        self._placements = {each.reference: each for each in placements}
        self._is_preview = is_preview
        self._asked: list[WrittenImage] = []

    def url_of(self, image: WrittenImage) -> str | None:
        """Return the image's URL, or None to leave it out.

        One that has not been looked up gets the URL that it comes to, which earlier cross-posts were sent with and
        are compared by. `images.article_to_send` never lets that out, and a preview shows it only if it has a rule.
        """
        placement = self._placement(image)
        if placement.source is ImageSource.LEFT_OUT:
            return None
        if self._is_preview and not placement.is_settled and not image.has_rule:
            return image.reference
        return encoded(placement.url) if placement.url not in ("", image.url) else image.url

    def finish(self, article: Article, cover: WrittenImage | None) -> Composition:
        images = {image.reference: image for image in [*self._asked, *([cover] if cover else [])]}
        own = [(image, self._placement(image)) for image in images.values() if self._is_own(image)]
        warnings = [warning for image, placement in own if (warning := _warning(image, placement))]
        return Composition(replace(article, warnings=warnings + article.warnings), self.origin, self._asked, cover, own)

    def _in_body(self, image: WrittenImage) -> str | None:
        self._asked.append(image)
        return self.url_of(image)

    def _placement(self, image: WrittenImage) -> Placement:
        return self._placements.get(image.reference) or Placement(image.reference)

    def _is_own(self, image: WrittenImage) -> bool:
        is_written_whole = image.reference.lower().startswith(("http://", "https://", "//"))
        return not is_written_whole or _host(image.url) in (_host(self.origin.url), _host(self.origin.site_url))


def _host(url: str) -> str:
    return url_key(url).partition("/")[0]


def _warning(image: WrittenImage, placement: Placement) -> str | None:
    if placement.source is ImageSource.LEFT_OUT:
        return f"You chose to leave out the image “{image.reference}”."
    if placement.problem:
        return f"The image “{image.reference}” has no URL that works. {placement.problem}"
    if not placement.is_settled and not image.has_rule:
        return (
            f"Your site renames the image “{image.reference}”. Its URL is taken from the post's page when it is sent."
        )
    return None
