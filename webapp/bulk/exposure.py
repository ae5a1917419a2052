"""What follows when a bulk change shows drafts to readers, or hides posts from them."""

from collections.abc import Collection

from sqlalchemy import select

from webapp.bulk.plan import Plan
from webapp.bulk.step import File
from webapp.errors import PermanentError
from webapp.models import Autosave, Post, Publication, Rule, db
from webapp.models.bulk import in_chunks
from webapp.models.publication import Stage
from webapp.wording import counted, listed

_TO_COME = (Stage.SCHEDULED, Stage.COMMITTING, Stage.MERGING)


class Exposure:
    """The posts that a plan would show to readers or hide from them, by whichever step."""

    def __init__(self, plan: Plan) -> None:
        self._blog = plan.blog
        waiting = Publication.where(Publication.blog_id == plan.blog.id, Publication.stage.in_(_TO_COME))
        self._waiting = {publication.post_id for publication in waiting}
        self._drafts = plan.drafts
        self.becomes_draft: dict[int, bool] = {}  # By id, for the posts of which that changes.

    def note(self, file: File, is_draft: bool) -> None:
        """Take note of what a file becomes. Its own publication would be overtaken and share it early, so that wins."""
        if file.post_id not in self.becomes_draft and is_draft == (file.post_id in self._drafts):
            return  # This spares reading the file as it was.
        if file.post_id and is_draft != file.reading.draft:
            if file.post_id in self._waiting:
                raise PermanentError(
                    "It has a publication that is scheduled or under way, and was left alone. "
                    "Publish it now or cancel that on its own page."
                )
            self.becomes_draft[file.post_id] = is_draft

    def warnings(self, changed: Collection[int | str]) -> list[str]:
        posts = self._posts(changed)
        shown = [post for post in posts if not self.becomes_draft[post.id]]
        sentences = self._about_publishing(shown) if shown else []
        if hidden := len(posts) - len(shown):
            sentences.append(
                f"Readers will no longer find {counted(hidden, 'post')} on the site. "
                "Cross-posts that were made stay where they are."
            )
        return sentences

    def shares(self, changed: Collection[int | str]) -> list[str]:
        """Return what Auto-share may send once these posts have changed, as a phrase for each platform."""
        posts = [post for post in self._posts(changed) if not self.becomes_draft[post.id]]
        new = [post for post in posts if not post.is_page and not post.was_public]
        shares = {rule.label: sum(map(rule.matches, new)) for rule in Rule.of(self._blog)}
        return [f"{counted(count, 'post')} to {label}" for label, count in shares.items() if count]

    def _posts(self, changed: Collection[int | str]) -> list[Post]:
        ids = self.becomes_draft.keys() & set(changed)
        return [post for some in in_chunks(ids) for post in db.session.scalars(select(Post).where(Post.id.in_(some)))]

    def _about_publishing(self, posts: list[Post]) -> list[str]:
        sentences = [f"Readers will see {counted(len(posts), 'draft')} once the site is built."]
        if named := self.shares([post.id for post in posts]):
            sentences.append(
                f"Auto-share may then send {listed(named)}. "
                "It asks first about one with an old date, and when many appear at once."
            )
        if later := sum(post.is_future for post in posts):
            sentences.append(f"The site may hide {counted(later, 'post')} with a date in the future until then.")
        autosaved = db.session.scalars(select(Autosave.post_id).where(Autosave.blog_id == self._blog.id))
        if edited := len({post.id for post in posts}.intersection(autosaved)):
            sentences.append(f"What you have typed in {counted(edited, 'post')} and not committed is not published.")
        return [" ".join(sentences)]
