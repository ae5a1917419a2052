"""The steps of a bulk change that set, remove or rename a front matter key."""

import re
from collections.abc import Collection, Sequence
from enum import StrEnum
from itertools import islice

from sqlalchemy import ColumnElement, func, select

from webapp.blogs import keys
from webapp.blogs.key_index import key_counts
from webapp.blogs.rows import UNSTORABLE
from webapp.bulk.exposure import Exposure
from webapp.bulk.plan import Plan
from webapp.bulk.step import File, Hit, Step
from webapp.content.front_matter import FrontMatter, Key
from webapp.content.key_survey import MAX_COUNTED, KeyUse, ValueType, survey_keys, type_of
from webapp.content.placing_keys import may_place
from webapp.content.visibility import is_secret
from webapp.editing import key_edits
from webapp.editing.key_edits import LITERALS, key_in
from webapp.errors import PermanentError
from webapp.models import Blog, LeftOutFile, Post, PostKey, PostText, db
from webapp.tags.untouched import front_matter_in
from webapp.wording import CONTROL, posts_and_pages

MAX_KEY = 200
MAX_VALUE = 5000
TYPES = (ValueType.TEXT, ValueType.LIST, *LITERALS)  # Those that can be asked for.
_NEW_KEY = re.compile(r"[\w@$][\w:@$-]*(?:\.[\w@$][\w:@$-]*){0,9}")


class Among(StrEnum):
    """Which of the chosen posts get a value."""

    ALL = "all"
    HAVING = "having"
    LACKING = "lacking"


class KeyStep(Step, frozen=True):
    """What the three have in common. As it stands, it concerns the posts that have the key."""

    follows_changes = True

    key: str  # With dots between nested keys.

    def edited(self, plan: Plan, post: FrontMatter, key: Key) -> FrontMatter:
        raise NotImplementedError

    def sought(self) -> object:
        return self.kind, self.key, self.post_ids

    def reach(self, plan: Plan) -> set[int]:
        name = self.key.rpartition(".")[2]
        having = keys.posts_naming(plan.blog, name)
        # These may have it, so they must not pass in silence.
        openings = select(PostText.post_id, PostText.opening).where(PostText.post_id.in_(plan.unreadable))
        word = name.encode().lower()
        return having | {each for each, start in db.session.execute(openings) if word in front_matter_in(start).lower()}

    def at_a_glance(self, plan: Plan) -> set[int]:
        found = self._by_index(plan)
        return found if self.post_ids is None else found.intersection(self.post_ids)

    def foreseen(self, plan: Plan) -> set[int] | None:
        is_at_stake = may_place(plan.site, plan.blog.learnt_urls.findings, self.key)
        return None if is_at_stake or plan.blog.search_is_behind else self.at_a_glance(plan)

    def hits(self, plan: Plan, file: File) -> Sequence[Hit]:
        post = FrontMatter.parse(file.text, plan.site.dialect)
        return file.becomes(self.edited(plan, post, key_in(post, self.key)).text)

    def warnings(self, plan: Plan, changed: Collection[int | str]) -> list[str]:
        return plan.shared(Exposure).warnings(changed)

    def untouched(self, plan: Plan) -> dict[str, str]:
        if self.post_ids is not None and not plan.all_ids <= plan.pages.union(self.post_ids):
            return {}
        own = (LeftOutFile.blog_id == plan.blog.id, LeftOutFile.looks_like_post)
        missed = db.session.execute(select(LeftOutFile.path, LeftOutFile.reason).where(*own).order_by(LeftOutFile.path))
        return {path: f"It was not looked at. It is left out, because {reason}." for path, reason in missed}

    def refusal(self, plan: Plan) -> str | None:
        name, reached = self.key.rpartition(".")[2], plan.reaches[0]
        named = (post for post_id, post in keys.front_matters_naming(plan.blog, [name]) if post_id in reached)
        if not reached.isdisjoint(plan.unreadable) or any(post.has(key_in(post, self.key)) for post in named):
            return None
        return f"No {'post' if self.post_ids is None else 'chosen post'} has the key “{self.key}”."

    def _by_index(self, plan: Plan) -> set[int]:
        return self._having(plan)

    def _having(self, plan: Plan, *conditions: ColumnElement[bool]) -> set[int]:
        """Return the posts that have the key, or keys nested in it, by the index."""
        fold = str.lower if plan.site.dialect.fold_case or plan.site.dialect.pelican else str
        names = [name for name in key_counts(plan.blog) if fold(f"{name}.").startswith(fold(f"{self.key}."))]
        own = select(PostKey.post_id).where(PostKey.blog_id == plan.blog.id, PostKey.name.in_(names), *conditions)
        return set(db.session.connection().scalars(own))


class SetKey(KeyStep, frozen=True):
    kind = "set_key"

    value: str
    type: ValueType
    is_typed: bool = False  # The owner chose the type, so it beats the post's own style.
    among: Among = Among.ALL

    def title(self, posts: int, pages: int) -> str:
        shown = self.value if len(self.value) <= 40 else f"{self.value[:40]}…"
        return f'Set {self.key} to "{shown}" in {posts_and_pages(posts, pages)}'

    def reach(self, plan: Plan) -> set[int]:
        return super().reach(plan) if self.among is Among.HAVING else plan.all_ids

    def _by_index(self, plan: Plan) -> set[int]:
        if self.among is Among.LACKING:
            return plan.all_ids - self._having(plan)
        reached = self._having(plan) if self.among is Among.HAVING else plan.all_ids
        if len(self.value) >= MAX_COUNTED:  # The index has only its start.
            return reached
        is_as_set = (
            func.lower(PostKey.name) == self.key.lower(),
            PostKey.type == self.type,
            PostKey.value == self.value,
        )
        return reached - self._having(plan, *is_as_set)

    def refusal(self, plan: Plan) -> str | None:
        return super().refusal(plan) if self.among is Among.HAVING else None

    def edited(self, plan: Plan, post: FrontMatter, key: Key) -> FrontMatter:
        if self.among is (Among.LACKING if post.has(key) else Among.HAVING):
            return post
        if self.is_typed:
            return key_edits.with_exact_type(post, key, self.value, self.type)
        if type_of(post.get(key)) is ValueType.STRUCTURE:
            raise PermanentError(f"Its {self.key} holds nested values, which would be lost, so it was left alone.")
        use = plan.shared(_Uses)[self.key]
        example = use.example if use and type_of(use.example.get(key)) is self.type else None
        return key_edits.with_value(plan.site, post, key, self.value, self.type, example)


class UnsetKey(KeyStep, frozen=True):
    kind = "unset_key"

    def title(self, posts: int, pages: int) -> str:
        return f"Remove the key {self.key} from {posts_and_pages(posts, pages)}"

    def edited(self, plan: Plan, post: FrontMatter, key: Key) -> FrontMatter:
        return post.remove(key)


class RenameKey(KeyStep, frozen=True):
    kind = "rename_key"

    new: str
    overwrites: bool = False

    def title(self, posts: int, pages: int) -> str:
        return f"Rename the key {self.key} to {self.new} in {posts_and_pages(posts, pages)}"

    def foreseen(self, plan: Plan) -> set[int] | None:
        return None if may_place(plan.site, plan.blog.learnt_urls.findings, self.new) else super().foreseen(plan)

    def edited(self, plan: Plan, post: FrontMatter, key: Key) -> FrontMatter:
        if not post.has(key):
            return post
        return key_edits.renamed(post, key, key_in(post, self.new), overwrites=self.overwrites)


def set_key(
    blog: Blog,
    name: str,
    value: str,
    post_ids: list[int] | None,
    value_type: ValueType | None = None,
    among: Among = Among.ALL,
) -> SetKey:
    """Make the step from what was typed. Without a type, the value gets the one that fits."""
    name = _old_key(name) if among is Among.HAVING else _new_key(name)
    if len(value) > MAX_VALUE or _is_unwritable(value):
        raise PermanentError(f"A value is one line of at most {MAX_VALUE:,} characters, with no control character.")
    if any(map(is_secret, name.split("."))) and type_of(value) not in (None, ValueType.FLAG):
        raise PermanentError("That may be a password, which Activity would keep. Set it in each post's editor.")
    if value_type in LITERALS and type_of(value) is not value_type:
        raise PermanentError(f"“{value}” is not {LITERALS[value_type]}.")
    use = None if value_type else use_of(blog, name)
    fitting = value_type or key_edits.fitting_type(name, value, use.usual_type if use else None)
    if post_ids is None and among is not Among.HAVING:
        post_ids = list(db.session.scalars(select(Post.id).where(Post.blog_id == blog.id, ~Post.is_page)))
    return SetKey(name, value, fitting, value_type is not None, among, post_ids=post_ids)


def unset_key(name: str, post_ids: list[int] | None) -> UnsetKey:
    return UnsetKey(_old_key(name), post_ids=post_ids)


def rename_key(old: str, new: str, post_ids: list[int] | None, *, overwrites: bool = False) -> RenameKey:
    old, new = _old_key(old), _new_key(new)
    if old == new:
        raise PermanentError(f"The key is already called “{new}”, so nothing would change.")
    return RenameKey(old, new, overwrites, post_ids=post_ids)


def use_of(blog: Blog, name: str) -> KeyUse | None:
    """Return how the newest posts that have a key use it."""
    named = (post for _, post in keys.front_matters_naming(blog, [name.rpartition(".")[2]]))
    uses = survey_keys(islice((post for post in named if post.has(key_in(post, name))), keys.RECENT))
    return next((use for key, use in uses.items() if ".".join(key).lower() == name.lower()), None)


class _Uses(dict[str, KeyUse | None]):
    """Each key's use, which is looked up once for a plan."""

    def __init__(self, plan: Plan) -> None:
        self._blog = plan.blog

    def __missing__(self, name: str) -> KeyUse | None:
        return self.setdefault(name, use_of(self._blog, name))


def _old_key(name: str) -> str:
    if not name.strip():
        raise PermanentError("The key's name cannot be empty.")
    if len(name) > MAX_KEY or _is_unwritable(name):
        raise PermanentError(f"A key has at most {MAX_KEY} characters, and no control character.")
    return name.strip()


def _new_key(typed: str) -> str:
    name = _old_key(typed)
    if not _NEW_KEY.fullmatch(name):
        raise PermanentError("A key is made of letters, digits, hyphens and underscores. A dot nests one in another.")
    return name


def _is_unwritable(text: str) -> bool:
    return bool(CONTROL.search(text) or UNSTORABLE.search(text))
