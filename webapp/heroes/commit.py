"""Committing a hero: the image and the front matter that names it, in one commit."""

import re
from dataclasses import asdict, dataclass
from pathlib import PurePosixPath

import msgspec
from sqlalchemy import delete, select

from webapp import jobs
from webapp.blogs import pull_requests
from webapp.blogs.snapshot import Snapshot
from webapp.blogs.sync import sync_later
from webapp.blogs.write import Change, write, write_later
from webapp.content import images, slugs
from webapp.content.front_matter import FrontMatter
from webapp.content.hero.front_matter import Credit, HeroKeys, keys_for, with_hero
from webapp.content.hero.places import HERE, Example, Place, is_from_post, media_place, place_for
from webapp.content.lfs import refuse_lfs
from webapp.content.paths import join, within
from webapp.errors import PermanentError
from webapp.models import Blog, HeroUpload, Job, Post, PostText, db
from webapp.wording import counted

EXAMPLES = 30
MAX_TEXT = 1000


class SetHero(jobs.RepositoryParams, frozen=True):
    kind = "set_hero"
    post_id: int
    alt: str
    credit: Credit | None
    translations: bool


@dataclass(frozen=True)
class HeroStyle:
    """How one post's hero is to be written."""

    post: Example
    front_matter: FrontMatter
    keys: HeroKeys
    place: Place
    folder: str


def set_hero_later(
    post: Post, data: bytes, name: str = "", *, alt: str = "", credit: Credit | None = None, translations: bool = False
) -> Job:
    """Ask for the hero to be set. The image is prepared here, so that a bad one is refused at once."""
    alt = " ".join(alt.split())
    if not post.readable:
        raise PermanentError(f"{post.path}: {post.problem}")
    if len(alt) > MAX_TEXT or len(str(credit)) > MAX_TEXT:
        raise PermanentError(f"Alt text and a credit may each have up to {MAX_TEXT:,} characters.")
    prepared = images.prepare(data)
    job = write_later(SetHero(post.id, alt, credit, translations), f"Set the hero of “{post.title}”", post.blog)
    db.session.add(HeroUpload(job_id=job.id, name=_file_name(PurePosixPath(name).stem), **asdict(prepared)))
    return job


def set_hero(job: Job, params: SetHero) -> str:
    def edit(change: Change) -> None:
        post = db.session.get(Post, params.post_id)
        if post is None:
            raise PermanentError("The post has been deleted from the repository, or left out.")
        upload = db.session.get(HeroUpload, job.id)
        if upload is None:  # An earlier run of this job got to the end.
            return
        for each in [post, *(post.translations if params.translations else [])]:
            if not change.outcomes.is_done(each.path):
                with change.outcomes.post(each.path):
                    _write_hero(change, each, upload, params.alt, params.credit)
        if not params.translations:  # A retry for some translations does not hold the rest, so it replaces nothing.
            change.series = f"hero-{post.id}"
        change.message = f"Set the hero image of “{' '.join(post.title.split())}”"

    commit = write(job, edit)
    db.session.execute(delete(HeroUpload).where(HeroUpload.job_id == job.id))
    if commit is None:
        return "That was already its hero."
    return pull_requests.already_waiting(job, commit) or f"Set the hero of {counted(len(job.outcomes), 'post')}."


def style_for(post: Post, files: Snapshot) -> HeroStyle:
    """Return how to write the post's hero, as learnt from the latest posts that have one."""
    if not post.readable:
        raise PermanentError(post.problem or "The post cannot be read.")
    site = post.blog.site
    rows = db.session.execute(
        select(Post.path, Post.day, Post.hero, PostText.content)
        .join(PostText)
        .where(Post.blog_id == post.blog_id, Post.has_hero, ~Post.is_page)
        .order_by(Post.sort_date.desc(), Post.id)
        .limit(EXAMPLES)
    ).all()
    own = Example(post.path, post.day)
    front_matter = FrontMatter.parse(post.source.text, site.dialect)
    keys = keys_for(site, front_matter, [FrontMatter.parse(row.content.decode(), site.dialect) for row in rows])
    examples = [Example(row.path, row.day, row.hero) for row in rows]
    place = media_place(site, front_matter) or place_for(site, files.paths, own, examples)
    return HeroStyle(own, front_matter, keys, place, place.folder_for(site, own))


def choose_style(blog: Blog, key: str, folder: str, prefix: str) -> Job:
    """Save the owner's key, folder and prefix, and sync to list heroes by them. What is left empty is learnt."""
    key, folder, prefix = key.strip(), join(folder.strip().replace("\\", "/")), prefix.strip()
    if key and not re.fullmatch(r"[\w-]+(\.[\w-]+){0,3}", key):
        raise PermanentError("A key is a name such as heroImage, or names joined by dots, such as cover.image.")
    if within(folder, "..") or not (folder + prefix).isprintable():
        raise PermanentError("The image folder must be a path inside the repository.")
    chosen = {"hero_key": key, "hero_folder": folder, "hero_prefix": prefix and prefix.rstrip("/") + "/"}
    blog.overrides = msgspec.structs.replace(blog.overrides, **chosen)
    return sync_later(blog)


def _write_hero(change: Change, post: Post, upload: HeroUpload, alt: str, credit: Credit | None) -> None:
    site, style = change.blog.site, style_for(post, change.files)
    located = site.locate(post.path)
    # In a folder that posts share, the post's name says more than the camera's does.
    has_own_folder = style.place.is_posts_own or (located.bundled and HERE in style.place.folder)
    name = (has_own_folder and upload.name) or _file_name(located.name) or "hero"
    file = _free_path(change, join(style.folder, name), upload)
    refuse_lfs(change.files, file)
    reference = style.place.reference(site, style.post, file)
    size, from_post = (upload.width, upload.height), is_from_post(post.path, reference, file)
    edited = with_hero(style.front_matter, style.keys, reference, size, alt, credit, from_post=from_post)
    change.write(post.path, edited.text.encode())
    change.write(file, upload.data)


def _free_path(change: Change, stem: str, upload: HeroUpload) -> str:
    """Return a path that holds nothing, or this very image. Some disks take no notice of case."""
    taken = {path.lower() for path in (*change.files.paths, *change.uncommitted)}
    path, number = f"{stem}.{upload.extension}", 1
    while path.lower() in taken and not _holds(change, path, upload.data):
        number += 1
        path = f"{stem}-{number}.{upload.extension}"
    return path


def _holds(change: Change, path: str, data: bytes) -> bool:
    return path not in change.uncommitted and change.files.read_starts([path], len(data) + 1).get(path) == data


def _file_name(words: str) -> str:
    return slugs.zola(words[:200])[:80].strip("-")
