"""What the steps that change images have in common."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cached_property

from webapp.blogs.commit_log import post_ids_at
from webapp.blogs.images import is_image
from webapp.blogs.mentions import mentions
from webapp.bulk.editing import file_key
from webapp.bulk.plan import Plan
from webapp.bulk.step import Step
from webapp.content.media.mentions import plain
from webapp.content.paths import name_of, stem_of
from webapp.media.judging import bundles_of


class Stock:
    """What a plan's steps know of the images."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    @cached_property
    def images(self) -> set[str]:
        return set(filter(is_image, self.plan.files.paths))

    @cached_property
    def bundles(self) -> dict[str, str]:
        return bundles_of(self.plan.blog)


class MediaStep(Step, frozen=True):
    def reach(self, plan: Plan) -> Iterable[int]:
        return ()

    def may_move_urls(self, plan: Plan) -> bool:
        return False

    def pictures(self, plan: Plan) -> dict[str, tuple[str, str]]:
        chosen = self.choices(plan)
        paths = (path for path in plan.shared(Stock).images if file_key(path) in chosen) if chosen else ()
        return {file_key(path): (path, plan.files.blobs[path]) for path in paths}

    def ticked(self, paths: Iterable[str]) -> list[str]:
        skipped = set(self.skipped)
        return [path for path in paths if file_key(path) not in skipped]


def posts_naming(plan: Plan, images: Collection[str], names: Callable[[str, str], object]) -> list[int]:
    """Return the ids of the posts in which `names` finds something, trying only those that may name these images."""
    # The longest run of plain letters is in every spelling of a name.
    needles = {max(re.findall("[a-z0-9]+", stem_of(plain(name_of(path)))), key=len, default="") for path in images}
    found = mentions(plan.blog, needles)
    paths = [each.path for each in found if names(each.path, each.content.replace(b"\0", b"").decode(errors="replace"))]
    return list(post_ids_at(plan.blog, paths).values())
