"""What a platform declares, and the steps that the app may ask of it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

import msgspec

from webapp.errors import AuthError, Failure, PermanentError, TransientError
from webapp.platforms.fields import Field, clean
from webapp.platforms.signs import Signs
from webapp.platforms.values import (
    AccountInfo,
    Article,
    Audience,
    Findings,
    Length,
    Lookup,
    Original,
    RemotePost,
    RemoteState,
    Settings,
    Value,
)

if TYPE_CHECKING:
    from httpx import Response

Shape = TypeVar("Shape")

MOST_PAGES_BACK = 50  # Of a timeline, beyond the start of the send.


class Ability(StrEnum):
    DRAFT = "draft"  # `draft` comes before `publish`, and the owner may stop there
    READ = "read"  # `find` and `read` are sure: what they do not return is not there
    UPDATE = "update"  # `update` changes a remote post in place
    MIRROR = "mirror"  # the remote post is a standing page, so it can fall behind the post
    MAIL = "mail"  # cannot be taken back: needs the owner's yes, and offers `count_audience` to `mailed_digests`


@dataclass(frozen=True)
class Limit:
    """At most `calls` with one of these methods in any `seconds`."""

    calls: int
    seconds: float
    methods: tuple[str, ...] = ("GET", "POST", "PUT", "DELETE")
    why: str = ""  # What the owner reads while they wait, if it is no rate limit.


@dataclass(frozen=True)
class HandOff:
    """How the owner carries a post over, where the app cannot."""

    why: str
    import_url: str
    editor_url: str


class Throttled(TransientError):
    """The service turned the call away without acting on it."""


class Refused(PermanentError):
    """The service said no, with this status and in these words."""

    def __init__(self, label: str, status: int, reason: str) -> None:
        super().__init__(f"{label} refused: {reason}" if reason else f"{label} refused the request (HTTP {status}).")
        self.status, self.reason = status, reason


class MayBeThere(PermanentError):
    """The post may be on the platform already, and only the owner can tell."""


class AccountMemory:
    """What must outlast one client: the pace of an account's calls and its login. This one keeps them in memory."""

    def __init__(self) -> None:
        self.session: dict[str, str] = {}

    def keep(self, session: dict[str, str]) -> None:
        self.session = session

    def wait_for(self, limits: Sequence[Limit]) -> None:
        """Wait until a call fits within `limits`."""

    def count(self, limits: Sequence[Limit]) -> None:
        """Count a call towards `limits`."""

    @contextmanager
    def turn(self, limits: Sequence[Limit]) -> Iterator[None]:
        self.wait_for(limits)
        try:
            yield
        finally:
            # Counted from its end, since the service counts it at some moment before that.
            self.count(limits)

    def hold(self, seconds: float) -> None:
        """Make no calls for this long, because the service has asked for it."""


class Platform(ABC):
    label: ClassVar[str]
    summary: ClassVar[str]
    fields: ClassVar[tuple[Field, ...]]
    abilities: ClassVar[frozenset[Ability]]
    body_format: ClassVar[Literal["markdown", "html", "text"]]
    limits: ClassVar[tuple[Limit, ...]] = ()
    most_per_read: ClassVar[int | None] = None  # where `read` costs a call for each remote post
    longest_title: ClassVar[int | None] = None
    users_share_posts: ClassVar[bool] = False  # Whoever logs in to one server sees the same remote posts.
    tests_need_subscriber: ClassVar[bool] = False  # A test mail goes to no other address.
    shows_cover: ClassVar[bool] = True
    uses: ClassVar[tuple[str, ...]] = ("title", "description", "tags")  # The parts of a post that it has a place for.
    signs: ClassVar[Signs | None] = None  # How front matter names a copy there.

    def __init__(self, settings: Settings, memory: AccountMemory | None = None) -> None:
        self.settings: dict[str, Value] = {each.name: each.default for each in self.fields} | dict(settings)
        self.memory = memory or AccountMemory()

    @classmethod
    def fields_for(cls, *scopes: str) -> list[Field]:
        return [each for each in cls.fields if each.scope in scopes]

    @classmethod
    def announces(cls) -> bool:
        """Say whether it gets a short text that points at the post, and not the post itself."""
        return cls.body_format == "text"

    @classmethod
    def has_lists(cls) -> bool:
        """Say whether a mail goes to lists that must be chosen, and not to all of the account's subscribers."""
        return any(each.name == "list_ids" for each in cls.fields)

    @classmethod
    def account_settings(cls, given: Mapping[str, object]) -> dict[str, Value]:
        fields = cls.fields_for("account", "any")
        names = [each.name for each in fields]
        if unknown := given.keys() - set(names):
            raise PermanentError(f"{cls.label} has no setting {min(unknown)}. It has {', '.join(names)}.")
        settings = clean(fields, given)
        if missing := [f"{each.label} ({each.name})" for each in fields if each.required and each.name not in settings]:
            raise PermanentError(f"{cls.label} needs: {', '.join(missing)}.")
        return settings

    def text(self, name: str) -> str:
        """Return a setting as text, which is empty if it is not set."""
        return str(self.settings.get(name, ""))

    def chosen(self, *scopes: str) -> dict[str, Value]:
        """Return the settings of these scopes that are filled in."""
        return {each.name: self.settings[each.name] for each in self.fields_for(*scopes) if self.settings[each.name]}

    @property
    def hand_off(self) -> HandOff | None:
        return None

    @property
    def home(self) -> str:
        """A URL on the host that shows the account's posts, where that may not be the platform's usual one."""
        return self.text("url")

    @property
    def is_public(self) -> bool:
        """Whether anyone can open the URL of what it publishes, so that the blog may link to it."""
        return Ability.MAIL not in self.abilities

    @abstractmethod
    def compose(self, post: Original) -> Article:
        """Return what the platform would get. Makes no call and needs no account."""

    def measure(self, post: Original) -> Length:
        """Return the length of the title or, for an announcement, of its text before anything is cut."""
        return Length(len(" ".join(post.title.split())), self.longest_title)

    def fit_title(self, title: str) -> tuple[str, list[str]]:
        """Return a title on one line and within `longest_title`, and a warning if it had to be cut."""
        title, longest = " ".join(title.split()), self.longest_title
        if longest is None or len(title) <= longest:
            return title, []
        return title[: longest - 1].rstrip() + "…", [f"The title is cut to {self.label}'s {longest:,} characters."]

    def count_readers(self) -> dict[str, Value]:
        """Return the facts that `known_readers` goes by. `check` includes them among its own."""
        return {}

    @property
    def known_readers(self) -> int | None:
        """How many a new post may reach, as last counted. None if the platform does not say."""
        followers = self.settings.get("followers")
        return followers if isinstance(followers, int) else None

    @abstractmethod
    def check(self) -> AccountInfo:
        """Try the account, and raise an error that names what is wrong with it."""

    @abstractmethod
    def search(self, lookup: Lookup) -> Findings:
        """Look through the account for what an earlier try, or the author, already made."""

    def find(self, lookup: Lookup) -> RemotePost | None:
        """Return the remote post that has the lookup's id or one of its URLs."""
        return self.search(lookup).match

    def search_listing(self, listing: Iterable[RemotePost], lookup: Lookup) -> Findings:
        """Search, on a platform that lists all of an account's posts with their text."""
        listed = [remote for remote in listing if remote.id not in lookup.rejected]
        matches = [remote for remote in listed if remote.is_for(lookup)]
        if lookup.remote_id and lookup.remote_url and all(remote.id != lookup.remote_id for remote in matches):
            moved = self.follow(lookup.remote_id, lookup.remote_url)
            matches += [moved] if moved else []
        matches.sort(key=lambda each: (each.state is RemoteState.DRAFT, each.id != lookup.remote_id))
        return Findings(matches[0] if matches else None, listed)

    def verified(self, saved: RemotePost, article: Article) -> RemotePost:
        """Return what a write was answered with, if it holds the article's text. A platform may respell tags."""
        if not saved.holds_text_of(article):
            raise PermanentError(
                f"{self.label} answered that it had saved the article, but it does not hold the new text."
            )
        return saved

    @abstractmethod
    def publish(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        """Make the one call that readers notice."""

    def draft(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        """Make or rewrite a draft that no reader sees, and make sure that it renders."""
        raise NotImplementedError

    def update(self, article: Article, remote: RemotePost, before: Article) -> RemotePost:
        """Change a published post in place. The note of the result names whatever could not be changed."""
        raise NotImplementedError

    def relink(self, remote: RemotePost, url: str) -> RemotePost:
        """Change only the canonical URL of a published post. It comes with `UPDATE`."""
        raise NotImplementedError

    def read(self, ids: Collection[str]) -> Iterable[RemotePost]:
        """Return those of the remote posts that the account lists, with their results."""
        raise NotImplementedError

    def follow(self, remote_id: str, url: str) -> RemotePost | None:
        """Return a published post that `read` no longer lists, if the platform has only moved it."""
        return None

    def count_audience(self, draft: RemotePost | None = None) -> Audience:
        """Count who would get `draft` as it stands on the platform or, without one, a new mail."""
        raise NotImplementedError

    def send_test(self, article: Article, draft: RemotePost, address: str) -> None:
        raise NotImplementedError

    def mailed_digests(self, since: datetime) -> list[RemotePost]:
        """Return the digests that readers have got since then, or may have, each with its text."""
        raise NotImplementedError

    def existing(self) -> Iterable[RemotePost]:
        """Return the remote posts that name their original, for adoption."""
        return ()

    def latest(self) -> Findings:
        """Return all that a platform without `READ` shows, so that it can be remembered."""
        return Findings(unseen_before=datetime.now(UTC))

    def withdraw(self, remote: RemotePost) -> bool:
        """Remove a remote post that reached no reader, where that is possible, and return whether it is gone."""
        return False

    @abstractmethod
    def reason(self, error: Any) -> str:
        """Return the service's own words, from the JSON of a refusal."""

    def call(self, method: str, url: str, *, patience: float = 1, **request: Any) -> "Response":
        """Make one paced call. Anything but success is raised as a classified error."""
        from webapp import http  # httpx is slow to import, and listing platforms does not need it

        with self.memory.turn([limit for limit in self.limits if method in limit.methods]):
            reply = http.request(method, url, timeout=http.TIMEOUT * patience, **request)
        if reply.is_success:
            return reply
        if reply.status_code == 429:
            wait = self.wait_asked(reply)
            self.memory.hold(wait)
            raise Throttled(f"{self.label} asked us to slow down.", wait)
        http.raise_if_busy(reply, self.label)
        if reply.is_redirect:
            raise PermanentError(f"{self.label} redirects from this URL. Put its final URL in the account.")
        raise self.classify(Refused(self.label, reply.status_code, self._reason(reply)))

    def fetch(self, shape: type[Shape], method: str, url: str, **request: Any) -> Shape:
        """Make one paced call, and return its JSON as `shape`."""
        reply = self.call(method, url, **request)
        try:
            return msgspec.json.decode(reply.content, type=shape)
        except (msgspec.DecodeError, UnicodeError):
            # Transient, since a proxy's maintenance page looks the same, and the call may have been carried out.
            raise TransientError(f"{reply.url.host} did not answer as {self.label} does. Is that its URL?") from None

    def wait_asked(self, reply: "Response") -> float:
        from webapp import http

        return http.retry_after(reply)

    def classify(self, refusal: Refused) -> Failure:
        return self.bad_key(refusal) if refusal.status == 401 else refusal

    def bad_key(self, refusal: Refused) -> AuthError:
        said = f" ({refusal.reason.rstrip('.')})" if refusal.reason else ""
        return AuthError(f"{self.label} refused the account's credentials{said}. Check them in Settings.")

    def _reason(self, reply: "Response") -> str:
        try:
            reason = str(self.reason(reply.json()))
        except (ValueError, LookupError, TypeError):
            reason = "" if "<" in reply.text else reply.text
        return self.quotable(reason)

    def quotable(self, reason: str) -> str:
        """Return the service's words on one line, and without any secret that they repeat."""
        for each in self.fields:
            if each.kind == "secret" and self.text(each.name):
                reason = reason.replace(self.text(each.name), "…")
        return " ".join(reason.split())[:500]
