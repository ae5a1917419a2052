"""Drawing the editor: the whole page, and the parts of it that a script asks for again."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import Flask, render_template, request, url_for
from markupsafe import Markup

from webapp.blogs.counts import term_counts
from webapp.blogs.keys import key_uses
from webapp.blogs.origins import previewed_origin
from webapp.content.render import render
from webapp.content.word_diff import marked_up
from webapp.editing import commit, review, translations, untitled
from webapp.editing.autosaves import new_version
from webapp.editing.controls import Control, Kind, controls_for, date_control
from webapp.editing.edit import Edit
from webapp.editing.effects import Effect, effect_of
from webapp.editing.review import Review
from webapp.editing.tag_field import tags_as_text
from webapp.models import Crosspost, Post
from webapp.models.crosspost import Status
from webapp.platforms.base import Ability
from webapp.views import editor_form
from webapp.views.files import image_url, rewriter_for

MAX_HINTS = 5


class MainButton(NamedTuple):
    label: str
    action: str  # Its value for `do`.
    can_publish: bool  # Whether Publish stands beside it.


@dataclass(frozen=True)
class Panel:
    date: Control | None
    controls: list[Control] | None  # None while the front matter cannot be read.
    thumbnails: dict[str, str]  # The URL at which each image reference can be seen.


def compile_templates(app: Flask) -> None:
    """Load the editor's templates ahead of its first opening, which compiling them would make twice as slow."""
    for part in ("edit", "_parts", "_panel", "_keys", "_address", "_alerts", "_live"):
        app.jinja_env.get_template(f"editing/{part}.html")
    for part in ("_head", "_text"):
        app.jinja_env.get_template(f"writing/{part}.html")


def page(work: Edit, **more: object) -> str:
    conflicts = work.merged().conflicts
    known = request.form.get("versions", "") if "overtaken" in more else work.version
    is_untitled = untitled.is_one(work) and work.fields.title == untitled.UNTITLED
    return render_template(
        "editing/edit.html",
        blog=work.blog,
        versions=f"{known} {new_version()}",
        title="" if is_untitled else work.fields.title,
        follows_title=untitled.is_one(work),
        words=review.word_count(work.fields.body),
        tags=tags_as_text(work.fields.tags),
        tag_names=list(term_counts(work.blog)),
        panel=_panel(work, only_recent=True),
        has_crossposts=_has_crossposts_to_update(work.post),
        conflicts=conflicts,
        choices=editor_form.choices(conflicts),
        marked_up=marked_up,
        against_occupant=review.against_occupant(work) if work.occupant else None,
        usual_message=commit.usual_message(work),
        **_live(work),
        **more,
    )


def live_parts(work: Edit) -> str:
    """Return the parts of the page that follow the typing."""
    return render_template("editing/_live.html", **_live(work))


def controls(work: Edit) -> str:
    return render_template("editing/_controls.html", edit=work, panel=_panel(work, only_recent=False))


def review_dialog(work: Edit, found: Review) -> str:
    message = commit.usual_message(work)
    return render_template("editing/_review.html", edit=work, review=found, main=_main(work), usual_message=message)


def _live(work: Edit) -> dict[str, object]:
    counts = term_counts(work.blog)
    new_tags = [tag for tag in work.fields.tags if tag not in counts][:MAX_HINTS]
    spellings = {tag: review.usual_spelling(tag, counts) for tag in new_tags}
    is_previewing = "previewing" in request.form or request.form.get("do") == "preview"
    return {
        "edit": work,
        "effect": effect_of(work),
        "main": _main(work),
        "html": _preview(work) if is_previewing else None,
        "problem": review.problem(work),
        "authors": review.authors_of(work) if work.is_new else [],
        "hints": {tag: usual for tag, usual in spellings.items() if usual},
    }


def _main(work: Edit) -> MainButton:
    match effect_of(work):
        case Effect.UPDATE:  # Of a draft too, on a site that shows drafts.
            return MainButton("Update", "commit", can_publish=work.current.fields.draft)
        case Effect.UNPUBLISH:
            return MainButton("Unpublish and save draft", "draft", can_publish=False)
    return MainButton("Save draft", "draft", can_publish=True)


def _has_crossposts_to_update(post: Post | None) -> bool:
    if post is None or post.draft:
        return False
    published = Crosspost.where(Crosspost.post_id == post.id, Crosspost.status == Status.PUBLISHED)
    return any(crosspost.account.can(Ability.UPDATE) for crosspost in published)


def _panel(work: Edit, *, only_recent: bool) -> Panel:
    uses = key_uses(work.blog, of_pages=bool(work.post and work.post.is_page), only_recent=only_recent)
    found = controls_for(work.base, work.fields.front_matter, uses)
    images = [control.value for control in found or [] if control.kind is Kind.IMAGE and control.value]
    waiting = _pasted_urls(work)
    thumbnails = {image: waiting.get(image) or image_url(work.blog, _image_base(work), image) for image in images}
    return Panel(date_control(work.fields.date), found, thumbnails)


def _preview(work: Edit) -> Markup:
    waiting, path = _pasted_urls(work), _image_base(work)
    url = work.post.url if work.post else None
    reading = work.site.read(path, work.front_matter.text.encode(errors="replace"))
    origin = previewed_origin(work.blog, path, url or "", reading)
    from_repository = rewriter_for(work.blog, origin)

    def rewrite(url: str, is_image: bool) -> str:
        # A template tag around a pasted image's path puts the site's URL or base path before it.
        paths = (url, url.removeprefix(origin.site_url.rstrip("/")), url.removeprefix(work.site.base_path))
        return next(filter(None, map(waiting.get, paths)), None) or from_repository(url, is_image)

    return Markup(render(work.fields.body, rewrite, origin, with_lines=True))


def _pasted_urls(work: Edit) -> dict[str, str]:
    images = work.autosave.images if work.autosave else []
    return {image.reference: url_for("editor.pasted_image", image_id=image.id) for image in images}


def _image_base(work: Edit) -> str:
    """Return the file that images are relative to. Until a translation is committed, that is its original."""
    original = translations.original_of(work)
    return original.path if original else work.path
