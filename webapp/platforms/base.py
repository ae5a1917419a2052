"""What a platform declares, and the steps that the app may ask of it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from webapp.errors import AuthError, PermanentError, TransientError
from webapp.platforms.fields import Field, clean
from webapp.platforms.values import AccountInfo, Article, Audience, Lookup, Original, RemotePost, Settings

if TYPE_CHECKING:
    from httpx import Response


class Ability(StrEnum):
    DRAFT = "draft"  # `draft` comes before `publish`, and the owner may stop there
    READ = "read"  # `find` and `read` are sure: what they do not return is not there
    UPDATE = "update"  # `update` changes a copy in place
    MIRROR = "mirror"  # the copy is a standing page, so it can fall behind the post
    MAIL = "mail"  # cannot be taken back: offers `audience` and `send_test`, and needs the owner's yes


@dataclass(frozen=True)
class Limit:
    """At most `calls` with one of these methods in any `seconds`."""

    calls: int
    seconds: float
    methods: tuple[str, ...] = ("GET", "POST", "PUT", "DELETE")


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


class AccountMemory:
    """What must outlast one client: the pace of an account's calls and its login. This one keeps them in memory."""

    def __init__(self) -> None:
        self.session: dict[str, str] = {}

    def keep(self, session: dict[str, str]) -> None:
        self.session = session

    @contextmanager
    def turn(self, limits: list[Limit]) -> Iterator[None]:
        """Entered once a call fits within `limits`."""
        yield

    def hold(self, seconds: float) -> None:
        """The service wants no calls for this long."""


class Platform(ABC):
    label: ClassVar[str]
    summary: ClassVar[str]
    fields: ClassVar[tuple[Field, ...]]
    abilities: ClassVar[frozenset[Ability]]
    body_format: ClassVar[Literal["markdown", "html", "text"]]
    limits: ClassVar[tuple[Limit, ...]] = ()
    most_per_read: ClassVar[int | None] = None  # where `read` costs a call for each copy

    def __init__(self, settings: Settings, memory: AccountMemory | None = None) -> None:
        self.settings: dict[str, Any] = {each.name: each.default for each in self.fields} | dict(settings)
        self.memory = memory or AccountMemory()

    @classmethod
    def fields_for(cls, *scopes: str) -> list[Field]:
        return [each for each in cls.fields if each.scope in scopes]

    @classmethod
    def account_settings(cls, given: Mapping[str, object]) -> dict[str, Any]:
        fields = cls.fields_for("account", "any")
        names = [each.name for each in fields]
        if unknown := given.keys() - set(names):
            raise PermanentError(f"{cls.label} has no setting {min(unknown)}. It has {', '.join(names)}.")
        settings = clean(fields, given)
        if missing := [f"{each.label} ({each.name})" for each in fields if each.required and each.name not in settings]:
            raise PermanentError(f"{cls.label} needs: {', '.join(missing)}.")
        return settings

    @property
    def hand_off(self) -> HandOff | None:
        return None

    @abstractmethod
    def compose(self, post: Original) -> Article:
        """What the platform would get. Makes no call and needs no account."""

    @abstractmethod
    def check(self) -> AccountInfo:
        """Try the account, and raise an error that names what is wrong with it."""

    @abstractmethod
    def find(self, lookup: Lookup) -> RemotePost | None:
        """The copy that an earlier try, or the author, already made."""

    @abstractmethod
    def publish(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        """The one call that readers notice."""

    def draft(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        """Make or rewrite a copy that no reader sees, and make sure that it renders."""
        raise NotImplementedError

    def update(self, article: Article, copy: RemotePost, before: Article) -> RemotePost:
        raise NotImplementedError

    def read(self, ids: Collection[str]) -> Iterable[RemotePost]:
        """Those of the copies that still exist, with their results."""
        raise NotImplementedError

    def audience(self) -> str:
        return self.count_audience().description

    def count_audience(self, draft: RemotePost | None = None) -> Audience:
        """Count who would get `draft` as it stands on the platform or, without one, a new mail."""
        raise NotImplementedError

    def send_test(self, article: Article, draft: RemotePost, address: str) -> None:
        raise NotImplementedError

    def existing(self) -> Iterable[RemotePost]:
        """Copies that name their original, for adoption."""
        return ()

    def withdraw(self, copy: RemotePost) -> bool:
        """Remove a copy that reached no reader, where that is possible. Says whether it is gone."""
        return False

    @abstractmethod
    def reason(self, error: Any) -> str:
        """The service's own words, from the JSON of a refusal."""

    def call(self, method: str, url: str, *, patience: float = 1, **request: Any) -> "Response":
        """One paced call. Anything but success is raised as a classified error."""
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
            raise PermanentError(f"{self.label} redirects from this address. Put its final address in the account.")
        raise self.classify(Refused(self.label, reply.status_code, self._reason(reply)))

    def call_json(self, method: str, url: str, **request: Any) -> Any:
        reply = self.call(method, url, **request)
        try:
            return reply.json()
        except ValueError:
            # Transient, since a proxy's maintenance page looks the same, and the call may have been carried out.
            raise TransientError(
                f"{reply.url.host} did not answer as {self.label} does. Is that its address?"
            ) from None

    def wait_asked(self, reply: "Response") -> float:
        from webapp import http

        return http.retry_after(reply)

    def classify(self, refusal: Refused) -> PermanentError:
        return self.bad_key(refusal) if refusal.status == 401 else refusal

    def bad_key(self, refusal: Refused) -> AuthError:
        said = f" ({refusal.reason.rstrip('.')})" if refusal.reason else ""
        return AuthError(f"{self.label} refused the account's credentials{said}. Check them in Settings.")

    def _reason(self, reply: "Response") -> str:
        try:
            reason = str(self.reason(reply.json()))
        except (ValueError, LookupError, TypeError):
            reason = "" if "<" in reply.text else reply.text
        for each in self.fields:
            if each.kind == "secret" and self.settings[each.name]:
                reason = reason.replace(self.settings[each.name], "…")
        return " ".join(reason.split())[:500]
