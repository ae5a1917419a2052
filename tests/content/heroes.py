"""Setting a hero in a site that lies in memory."""

from tests.content.sites import scan
from webapp.content.front_matter import FrontMatter
from webapp.content.hero.front_matter import keys_for, with_hero
from webapp.content.hero.places import Example, is_from_post, place_for


def hero(files, path, alt="", credit=None, **overrides):
    """Where pot.jpg would go, and the post's new text."""
    site, posts = scan(files, **overrides)
    examples = [Example(at, each.date and each.date.date(), each.hero) for at, each in posts.items() if each.hero]
    others = [FrontMatter.parse(posts[each.path].text, site.dialect) for each in examples]
    own = Example(path, posts[path].date and posts[path].date.date())
    place = place_for(site, files, own, examples)
    file = place.folder_for(site, own) + "/pot.jpg"
    document = FrontMatter.parse(files[path], site.dialect)
    reference = place.reference(site, own, file)
    fields, from_post = keys_for(site, document, others), is_from_post(path, reference, file)
    text = with_hero(document, fields, reference, (16, 9), alt, credit, from_post=from_post).text
    assert site.read(path, text.encode()).hero == reference
    return file, text
