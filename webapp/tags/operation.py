"""Make operations on tags, or on another taxonomy, from what the owner typed, and put them into words."""

import unicodedata
from collections.abc import Iterable, Sequence

from webapp.blogs.change import Change
from webapp.bulk.plan import Plan
from webapp.bulk.step import File, Hit, Step
from webapp.content.front_matter import FrontMatter, Key
from webapp.content.site_settings import MAIN_TAXONOMIES, Taxonomy, noun_of
from webapp.errors import PermanentError
from webapp.tags.ledger import Ledger
from webapp.wording import posts_and_pages, with_controls_spelt

MAX_LENGTH = 200
MAX_NAMED = 5


class TagOperation(Step, frozen=True):
    """`old` become `new`. With no `new` they are deleted; with no `old`, `new` is added."""

    kind = "tags"
    is_exact = True
    follows_changes = True

    taxonomy: Taxonomy
    old: list[str]
    new: str | None

    def title(self, posts: int, pages: int) -> str:
        return describe(self, posts, pages)

    def sought(self) -> object:
        return self.taxonomy, self.old, self.post_ids

    def reach(self, plan: Plan) -> set[int]:
        return plan.shared(ledger_of)[self].post_ids

    def hits(self, plan: Plan, file: File) -> Sequence[Hit]:
        added = [self.new] if self.new and not self.old else []
        if added and self.taxonomy not in MAIN_TAXONOMIES and (key := self.once(plan, self._single_key)):
            post = FrontMatter.parse(file.text, plan.site.dialect)
            if not any(post.get(place.key) for place in plan.site.terms.places(self.taxonomy)):
                return file.becomes(post.set(key, added[0]).text)
        renamed = dict.fromkeys(self.old, self.new)
        content = plan.site.retag(file.path, file.text.encode(), self.taxonomy, rename=renamed, add=added)
        return file.becomes(content.decode())

    def finish(self, plan: Plan, change: Change) -> None:
        # A post that failed still has the old name, and so that name still has its page.
        if plan.keeps_pages and not change.outcomes.failures:
            change.renamed_terms = plan.shared(ledger_of).renamed

    def may_move_urls(self, plan: Plan) -> bool:
        if plan.blog.detected is None:
            return False  # It waits behind the first sync, and its job asks again.
        # Any other can be in a generator's default pattern, or in one post's own.
        return self.taxonomy != "tags" or "tag" in (plan.site.permalink or "")

    def untouched(self, plan: Plan) -> dict[str, str]:
        return plan.shared(ledger_of).untouched

    def notes(self, plan: Plan) -> list[str]:
        return [f"No post had {_quoted(name)}." for name in plan.shared(ledger_of)[self].unused]

    def refusal(self, plan: Plan) -> str | None:
        if self.reach(plan) or not self.old:
            return None
        posts = "post" if self.post_ids is None else "chosen post"
        names = " or ".join(map(_quoted, self.old))
        return f"No {posts} in the branch {plan.blog.branch} has the {noun_of(self.taxonomy)} {names}."

    def _single_key(self, plan: Plan) -> Key | None:
        """Return the key under which most posts have one name, not a list. Their theme may expect just that."""
        from webapp.blogs.key_index import key_counts  # Renaming a tag starts faster without it.

        keys = {".".join(place.key): place.key for place in plan.site.terms.places(self.taxonomy)}
        usual = next((count for name, count in key_counts(plan.blog).items() if name in keys), None)
        return keys[usual.name] if usual and usual.usual_type == "text" else None


def ledger_of(plan: Plan) -> Ledger:
    return Ledger(plan, [step for step in plan.steps if isinstance(step, TagOperation)])


def rename(taxonomy: Taxonomy, old: Iterable[str], new: str) -> TagOperation:
    names = _chosen(taxonomy, old)
    new = _new_name(taxonomy, new)
    if names == [new]:
        raise PermanentError(f"The {noun_of(taxonomy)} is already called “{new}”, so nothing would change.")
    return TagOperation(taxonomy, [name for name in names if name != new], new)


def remove(taxonomy: Taxonomy, old: Iterable[str], post_ids: list[int] | None = None) -> TagOperation:
    return TagOperation(taxonomy, _chosen(taxonomy, old), None, post_ids=post_ids)


def add(taxonomy: Taxonomy, new: str, post_ids: list[int]) -> TagOperation:
    return TagOperation(taxonomy, [], _new_name(taxonomy, new), post_ids=post_ids)


def describe(operation: TagOperation, posts: int, pages: int = 0) -> str:
    """Return the operation as a title. One on chosen posts names how many posts and pages it changes."""
    noun = noun_of(operation.taxonomy) if len(operation.old) < 2 else operation.taxonomy
    old = ", ".join(f'"{with_controls_spelt(name)}"' for name in operation.old[:MAX_NAMED])
    if len(operation.old) > MAX_NAMED:
        old += f" and {len(operation.old) - MAX_NAMED} more"
    if not operation.old:
        return f'Add {noun} "{operation.new}" to {posts_and_pages(posts, pages)}'
    if operation.post_ids is not None:
        return f"Remove {noun} {old} from {posts_and_pages(posts, pages)}"
    if operation.new is None:
        return f"Delete {noun} {old}"
    if len(operation.old) > 1:
        return f'Merge {noun} {old} into "{operation.new}"'
    return f'Rename {noun} {old} to "{operation.new}"'


def _quoted(name: str) -> str:
    return f"“{with_controls_spelt(name)}”"


def _chosen(taxonomy: Taxonomy, names: Iterable[str]) -> list[str]:
    # Exactly as given: a name with a stray space is a different name, and the one that needs mending.
    chosen = [name for name in dict.fromkeys(names) if name]
    if not chosen:
        raise PermanentError(f"Choose {'an' if taxonomy[0] in 'aeio' else 'a'} {noun_of(taxonomy)} first.")
    if any("\0" in name for name in chosen):
        raise PermanentError("A name cannot hold a control character.")
    return chosen


def _new_name(taxonomy: Taxonomy, typed: str) -> str:
    if any(unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") for character in typed):
        raise PermanentError("A name cannot hold a control character, such as a tab or a line break.")
    name = typed.strip()
    if not name:
        raise PermanentError(f"The {noun_of(taxonomy)}'s name cannot be empty.")
    if len(name) > MAX_LENGTH:
        raise PermanentError(f"A name can have at most {MAX_LENGTH} characters.")
    return name
