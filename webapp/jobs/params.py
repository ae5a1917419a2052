"""A kind of job is a class of params, declared beside its work and bound to it in `tasks/kinds.py`."""

from typing import ClassVar, Self

import msgspec

from webapp.models import Job


class Params(msgspec.Struct, frozen=True):
    """What a job is to work on. It holds ids and plain values, and never a secret.

    `kind` and the field names are stored with each job, so changing one takes a migration.
    """

    kind: ClassVar[str]

    @classmethod
    def of(cls, job: Job) -> Self:
        return msgspec.convert(job.params, cls)

    def stored(self) -> dict[str, object]:
        """Return the params as JSON would bring them back."""
        return msgspec.json.decode(msgspec.json.encode(self), type=dict[str, object])


class RepositoryParams(Params, frozen=True):
    """For a job that touches a blog's repository. It holds that blog's lock, whatever its kind."""
