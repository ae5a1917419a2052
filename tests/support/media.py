"""Judging the images of a site that is given as a dict of files, and using the Media page's forms."""

from tests.content.sites import Memory
from tests.support.bulk import committed
from tests.support.client import visible
from tests.support.jobs import run_jobs
from webapp.blogs.images import is_image
from webapp.content.media.text import Text
from webapp.content.media.usage import Repository, judge
from webapp.content.moving.links import find_links
from webapp.content.site import detect

MEDIA = "/blogs/pots/media"


def site_of(files):
    return detect(Memory(files))


def usages(files, images, **more):
    files = {**files, **dict.fromkeys(images, "")}
    texts = [Text(path, text) for path, text in files.items() if text]
    return judge(site_of(files), Repository(files.keys(), list(filter(is_image, files)), **more), texts)


def library(client, **query):
    """What the page shows once its jobs have run."""
    client.get(MEDIA)
    run_jobs()
    return client.read(MEDIA, **query)


class Review:
    """The preview that one of the page's forms leads to."""

    def __init__(self, client, verb, **form):
        self.client = client
        self.reply = client.submit(f"{MEDIA}/{verb}", {"step": "review", **form})
        self.text = visible(self.reply.text)

    def commit(self, *untick):
        return committed(self.client, self.reply, untick)


def images_wanted(files):
    """The path of each image that the posts show, found by the parser of links."""
    site = site_of(files)
    texts = {path: data.decode(errors="replace") for path, data in files.items() if site.is_post(path)}
    shown = (
        (path, link.target)
        for path, text in texts.items()
        if "![" in text or "<img" in text
        for link in find_links(site, path, text, wanted=lambda link: link.is_image and is_image(link.target))
    )
    return {first for path, target in shown for first in site.file_candidates(path, target)[:1]}
