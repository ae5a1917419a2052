"""Publishing or unpublishing several posts in a bulk change."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime

from sqlalchemy import select

from webapp.blogs.change import Change
from webapp.bulk.exposure import Exposure
from webapp.bulk.plan import Plan
from webapp.bulk.step import File, Hit, Step
from webapp.content.front_matter import FrontMatter
from webapp.editing.autosaves import Terms
from webapp.editing.dating import Dating
from webapp.editing.edit import Edit
from webapp.editing.effects import Effect, effect_of
from webapp.errors import Failure, PermanentError
from webapp.models import Blog, Post, db, now
from webapp.wording import posts_and_pages


class Unpublish(Step, frozen=True):
    kind = "unpublish"

    def title(self, posts: int, pages: int) -> str:
        return f"Unpublish {posts_and_pages(posts, pages)}"

    def reach(self, plan: Plan) -> set[int]:
        return plan.all_ids - plan.drafts

    def at_a_glance(self, plan: Plan) -> set[int]:
        return self.reach(plan).intersection(self.post_ids or plan.all_ids)

    def hits(self, plan: Plan, file: File) -> Sequence[Hit]:
        edit = _edit_of(plan, file)
        if edit is None or file.reading.draft:
            return ()
        if effect_of(edit, Terms(draft=True)) is Effect.KEEP_IN_APP:
            raise PermanentError("This site would show a draft to readers, so it was left alone.")
        text = plan.site.set_draft(FrontMatter.parse(file.text, plan.site.dialect), True).text
        return file.becomes(text)

    def warnings(self, plan: Plan, changed: Collection[int | str]) -> list[str]:
        return plan.shared(Exposure).warnings(changed)


class Publish(Step, frozen=True):
    kind = "publish"

    at: datetime  # When it was asked for, so that the commit writes the date that the preview showed.
    keeps_dates: bool = False
    moves_files: bool = False  # Some are in a drafts folder. Their text may stay, so the plan does not count them.

    def title(self, posts: int, pages: int) -> str:
        return "Publish drafts" if self.moves_files else f"Publish {posts_and_pages(posts, pages)}"

    def reach(self, plan: Plan) -> set[int]:
        return plan.drafts

    def at_a_glance(self, plan: Plan) -> set[int]:
        return plan.drafts.intersection(self.post_ids or plan.drafts)

    def hits(self, plan: Plan, file: File) -> Sequence[Hit]:
        path, text = self._published(plan, file)
        note = f"Moves to {path}" if path != file.path else ""
        # A file that only moves still needs something to untick.
        return file.becomes(text, note) or ([Hit(0, 0, "", note)] if note else [])

    def effects(self, plan: Plan) -> list[str]:
        return [f"{file.path} moves to {path}." for file, path in self.once(plan, self._moves)]

    def warnings(self, plan: Plan, changed: Collection[int | str]) -> list[str]:
        moved = [file.post_id or 0 for file, _ in self.once(plan, self._moves)]
        return plan.shared(Exposure).warnings([*changed, *moved])

    def finish(self, plan: Plan, change: Change) -> None:
        for file, path in self.once(plan, self._moves):
            if file.path in change.outcomes.failures or file.path in change.moved:
                continue
            written, moved = dict(change.written), dict(change.moved)
            with change.outcomes.post(file.path):
                change.move_post(file.path, path)
            if file.path in change.outcomes.failures:  # Half a move would break the post.
                change.written, change.moved = written, moved
                change.take_back(file.path)

    def _moves(self, plan: Plan) -> list[tuple[File, str]]:
        """Return each ticked draft that gets a new path, with that path."""
        unticked = {key.partition(".")[0] for key in self.skipped}
        drafts = plan.drafts if self.post_ids is None else plan.drafts.intersection(self.post_ids)
        moves = []
        for source in plan.sources([each for each in sorted(drafts - plan.unreadable) if str(each) not in unticked]):
            file = File(plan.site, source.path, source.content.decode(), int(source.key))
            with suppress(Failure):  # `hits` gives the reason.
                if (path := self._published(plan, file)[0]) != file.path:
                    moves.append((file, path))
        return moves

    def _published(self, plan: Plan, file: File) -> tuple[str, str]:
        """Return the path and the text of a draft that is published, as the editor would have them."""
        site, edit = plan.site, _edit_of(plan, file)
        if edit is None or not file.reading.draft:
            return file.path, file.text
        path, text = file.path, site.set_draft(FrontMatter.parse(file.text, site.dialect), False).text
        if self.keeps_dates and (file.reading.date or not site.published_path(path, self.at)):
            path = site.published_path(path, file.reading.date or self.at) or path
        else:
            path, text = Dating(edit, path, text, self.at).apply("", must_be_due=False)
        if site.read(path, text.encode()).draft:
            raise PermanentError("Its folder, another key or the site's config keeps it a draft, so it was left alone.")
        plan.shared(Exposure).note(file, is_draft=False)
        return path, text


def publish(blog: Blog, post_ids: list[int], at: datetime, *, keeps_dates: bool) -> Publish:
    drafts = db.session.execute(select(Post.id, Post.path).where(Post.blog_id == blog.id, Post.draft))
    site, chosen = blog.site, set(post_ids)
    moves_files = any(post_id in chosen and site.published_path(path, at) for post_id, path in drafts)
    return Publish(min(at, now()), keeps_dates, moves_files, post_ids=post_ids)


def _edit_of(plan: Plan, file: File) -> Edit | None:
    """Return the post as the editor would open it, without what has been typed there."""
    post = db.session.get(Post, file.post_id or 0)
    return Edit(plan.blog, file.path, post, None, post.sha, file.text.encode()) if post else None
