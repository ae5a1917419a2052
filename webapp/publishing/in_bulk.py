"""Following the posts that a bulk change published or unpublished, as if each had been asked for by itself."""

from collections.abc import Mapping

from webapp.models import Commit, Post, Publication, db, now
from webapp.models.commit import CommitState
from webapp.models.publication import Aim, Stage
from webapp.publishing import committing, lifecycle


def follow_commit(commit: Commit, drafts: Mapping[int, bool]) -> None:
    """`drafts` says, by each post's id, whether the commit makes it a draft."""
    changed = {file.post_id for file in commit.files.values()}
    changed -= {each.post_id for each in Publication.where(Publication.commit_id == commit.id)}
    is_proposed = commit.state is CommitState.PROPOSED
    posts = filter(None, (db.session.get(Post, key) for key in sorted(drafts) if key in changed))
    publications = [
        _new(commit, post, drafts[post.id]) for post in posts if is_proposed or post.draft == drafts[post.id]
    ]
    db.session.add_all(publications)
    db.session.flush()
    for publication in publications:
        if is_proposed:
            lifecycle.enter(publication, Stage.MERGING)
        else:
            committing.follow_site(publication, commit, is_asked=False)


def _new(commit: Commit, post: Post, is_draft: bool) -> Publication:
    return Publication(
        blog_id=post.blog_id,
        post_id=post.id,
        path=post.path,
        title=post.title,
        aim=Aim.UNPUBLISH if is_draft else Aim.PUBLISH,
        due_at=now(),
        stage=Stage.COMMITTING,
        commit_id=commit.id,
        url=post.url,
    )
