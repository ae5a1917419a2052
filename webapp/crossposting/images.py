"""No image leaves the blog until its URL has been seen to load, or the owner has chosen what to do with it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from webapp import jobs
from webapp.crossposting import articles, comparing, digest_mail, lifecycle
from webapp.crossposting.composition import Composition
from webapp.errors import PermanentError, Remedy, TransientError
from webapp.messaging import transaction
from webapp.models import Blog, Crosspost, Job, Post, db
from webapp.models.crosspost import Status
from webapp.models.post_image import ImageSource, Placement, PostImages
from webapp.platforms.fields import checked_url
from webapp.platforms.values import Article
from webapp.published.trust import is_vouched_for
from webapp.wording import counted

MAX_KEPT = 1000  # Placements, counting those of images that the post no longer has.


class ImagesMissing(PermanentError):
    """The owner can give an image's URL, leave it out, or have the site looked at again."""

    remedy = Remedy.CHOOSE_IMAGES


class FindImages(jobs.Params, frozen=True):
    kind = "find_images"
    post_id: int
    platform: str


class FindHeroes(jobs.Params, frozen=True):
    kind = "find_heroes"
    post_ids: list[int]


def article_to_send(crosspost: Crosspost) -> Article:
    """Look the post's images up, and return what the platform is to get. All that writes to a platform starts here."""
    if crosspost.digest:
        return _digest_to_send(crosspost)
    composition = articles.composition_for(crosspost)
    if composition.own:
        _look_up(articles.post_of(crosspost), composition)
        composition = articles.composition_for(crosspost)
    missing = composition.unsettled
    if not all(each.problem for each in missing):
        raise TransientError("The post changed while its images were looked up.")
    if missing:
        first, *others = missing
        more = f" The send waits for {counted(len(others), 'other image')} too." if others else ""
        raise ImagesMissing(f"Nothing was sent, as the image “{first.reference}” has no URL. {first.problem}{more}")
    return replace(composition.article, warnings=[])


def is_worth_a_look(post: Post, platform_name: str) -> bool:
    """Say whether a preview lacks an image that only the site knows the URL of, and the site is known to answer."""
    own = articles.composition_on(post, platform_name).own
    return is_vouched_for(post.blog) and any(not image.has_rule and not each.is_settled for image, each in own)


def find_later(post: Post, platform_name: str) -> Job:
    params, title = FindImages(post.id, platform_name), f"Find the images of “{post.title}”"
    return jobs.add(params, title, lock=f"images-{post.blog_id}", blog=post.blog, once=True)


def find(job: Job, params: FindImages) -> str:
    """Look a post's images up without sending anything."""
    post = Post.get(params.post_id)
    composition = articles.composition_on(post, params.platform)
    found = _look_up(post, composition).values() if composition.own else ()
    return f"{sum(each.is_settled for each in found)} of {counted(len(found), 'image')} can be sent."


def find_heroes_later(blog: Blog, posts: Sequence[Post]) -> Job | None:
    """Have a digest's heroes looked up for its preview, if any needs that and the site is known to answer."""
    post_ids = [post.id for post in posts if digest_mail.hero_composition(post).unsettled]
    if not post_ids or not is_vouched_for(blog):
        return None
    title = f"Find the heroes of {counted(len(post_ids), 'post')}"
    return jobs.add(FindHeroes(post_ids), title, lock=f"images-{blog.id}", blog=blog, once=True, quiet=True)


def find_heroes(job: Job, params: FindHeroes) -> None:
    _look_up_heroes(params.post_ids)
    transaction.commit(Blog.get(job.blog_id))


def give_url(crosspost: Crosspost, reference: str, typed_url: str) -> None:
    url = checked_url(typed_url.strip(), "The image's URL")
    _choose(crosspost, Placement(reference, url, ImageSource.OWNER), f"You gave the URL of the image “{reference}”.")


def leave_out(crosspost: Crosspost, reference: str) -> None:
    _choose(crosspost, Placement(reference, source=ImageSource.LEFT_OUT), f"You left out the image “{reference}”.")


def take_back_choice(crosspost: Crosspost, reference: str) -> None:
    _choose(crosspost, Placement(reference), f"You took back your choice for the image “{reference}”.")


def _choose(crosspost: Crosspost, placement: Placement, sentence: str) -> None:
    """Record a choice. It holds for all of the post's cross-posts, as the image is the same for all."""
    composition = articles.composition_for(crosspost)
    references = [image.reference for image, _ in composition.own]
    if placement.reference not in references:
        has = f"It has: {', '.join(references[:10])}" if references else "It has none."
        raise PermanentError(f"The post has no image “{placement.reference}” of its own to send there. {has}")
    lifecycle.hold(crosspost)
    lifecycle.log(crosspost, sentence)
    row = PostImages.hold(crosspost.blog_id, composition.origin.url)
    _store(articles.post_of(crosspost), row, {placement.reference: placement})


def _digest_to_send(crosspost: Crosspost) -> Article:
    assert crosspost.digest
    _look_up_heroes([post.id for post in digest_mail.posts_in(crosspost.digest)])
    lifecycle.hold(crosspost)
    lifecycle.record_contents(crosspost, [post.id for post in digest_mail.posts_in(crosspost.digest)])
    return articles.article_for(crosspost)


def _look_up_heroes(post_ids: Sequence[int]) -> None:
    for post_id in post_ids:
        post = db.session.get(Post, post_id)  # Any may be withdrawn while the others are looked up.
        if post and not digest_mail.why_unfit(post) and (composition := digest_mail.hero_composition(post)).own:
            _look_up(post, composition)


def _look_up(post: Post, composition: Composition) -> dict[str, Placement]:
    from webapp.published.image_search import ImageQuery, search  # Its parser is slow to import.

    origin, blog_id, post_id = composition.origin, post.blog_id, post.id
    before = PostImages.at(blog_id, origin.url)
    query = ImageQuery(
        origin.url,
        origin.site_url,
        post.blog.overrides.site_url,
        post.title,
        post.source.body,
        composition.in_body,
        [image for image, _ in composition.own],
        composition.cover,
        _sent_before(post, composition) | {each.reference: each for each in before},
    )
    transaction.commit()  # No connection is held while the site is asked.
    found = search(query)
    post, row = Post.get(post_id), PostImages.hold(blog_id, origin.url)
    chosen_meanwhile = {each.reference for each in set(row.placements) - set(before) if each.is_chosen}
    _store(post, row, {reference: each for reference, each in found.items() if reference not in chosen_meanwhile})
    transaction.commit()
    return found


def _sent_before(post: Post, composition: Composition) -> dict[str, Placement]:
    """Return the URLs that cross-posts have from before images were looked up. One that loads is not changed."""
    sent = [each.sent for each in Crosspost.where(Crosspost.post_id == post.id) if each.sent]
    return {
        image.reference: Placement(image.reference, image.url, ImageSource.SENT)
        for image, _ in composition.own
        if any(image.url == article.cover or image.url in article.body for article in sent)
    }


def _store(post: Post, row: PostImages, placements: Mapping[str, Placement]) -> None:
    if set(placements.values()) <= set(row.placements):
        return
    others = [each for each in row.placements if each.reference not in placements]
    row.placements = (*others, *placements.values())[-MAX_KEPT:]
    for crosspost in Crosspost.where(Crosspost.post_id == post.id):
        if crosspost.status is Status.PUBLISHED:
            comparing.compare(crosspost)
        transaction.announce(crosspost)
