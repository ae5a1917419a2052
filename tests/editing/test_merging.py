"""The author's changes merge with the repository's."""

import io
from dataclasses import replace

from tests.content.sites import Memory
from tests.support.editor import KILN, TEXT, Tab, sync
from tests.support.images import picture
from tests.support.jobs import run_jobs
from tests.support.repos import JEKYLL, post
from webapp.content import diff
from webapp.content.site import detect
from webapp.editing.merging import FieldConflict, Keep, Merge
from webapp.editing.post_file import PostFile

SITE = detect(Memory({**JEKYLL, KILN: ""}))


def merged(texts, *choices):
    base, mine, theirs = (PostFile(SITE, KILN, text) for text in texts)
    return Merge(base.fields, mine.fields, theirs, choices)


def test_both_sides_changes_to_tags_count():
    assert merged([post("A", tags) for tags in ("a, b", "a, c", "A, b")]).fields.tags == ["A", "c"]


def test_each_conflict_is_settled_by_its_own_choice():
    texts = [f"---\ntitle: {side}\n---\n{side}\nsame\n{side}" for side in ("base", "mine", "theirs")]
    mine = PostFile(SITE, KILN, texts[1]).fields
    assert merged(texts).conflicts[0] == FieldConflict("the title", "mine", "theirs")
    assert merged(texts).fields == mine
    chosen = merged(texts, Keep.THEIRS, Keep.MINE, Keep.BOTH).fields
    assert chosen == replace(mine, title="theirs", body="mine\nsame\nmine\ntheirs")


def test_only_the_key_that_both_sides_set_is_a_conflict():
    texts = [post("A", extra=extra) for extra in ("", "toc: true\nlayout: a\n", "layout: b\nimage: x.png\n")]
    assert merged(texts).conflicts == [FieldConflict("the front matter", "layout: a", "layout: b")]
    for choice, layout in ((Keep.MINE, "a"), (Keep.THEIRS, "b")):
        lines = merged(texts, choice).fields.front_matter.splitlines()
        assert sorted(lines) == ["image: x.png", f"layout: {layout}", "toc: true"]


def test_a_new_key_merges_with_a_hero_that_was_added_meanwhile(client, make_blog):
    _, repo = make_blog({**JEKYLL, KILN: TEXT})
    tab = Tab(client).type("post\n", "post\ntoc: true\n", "front_matter").press("save")
    client.submit(f"/blogs/pots/hero?path={KILN}", {"image": (io.BytesIO(picture()), "a.jpg")})
    run_jobs()
    with_hero = repo.text(KILN)
    assert "Changes saved." in tab.press().shown
    assert "toc: true" in repo.text(KILN)
    assert repo.text(KILN).replace("toc: true\r\n", "") == with_hero != TEXT


def test_choices_stay_chosen_when_another_conflict_turns_up(client, make_blog):
    _, repo = make_blog({**JEKYLL, KILN: TEXT})
    tab = Tab(client).type("One", "First").type("Last", "Mine")
    repo.push({KILN: TEXT.replace("Last", "Theirs")})
    tab.press()
    repo.push({KILN: TEXT.replace("Last", "Theirs").replace("One", "Un")})
    sync(client)
    assert "choose again" in tab.press("settle", **{"choice-0": "both"}).shown
    assert (tab.form["choice-0"], tab.form["choice-1"]) == ("mine", "both")


def test_a_long_post_with_many_edits_is_merged_and_compared_in_small_pieces(client, make_blog, monkeypatch):
    lines = [f"Line {number} of a very long post, with a few more words.\n\n" for number in range(4000)]
    _, repo = make_blog({**JEKYLL, KILN: post("Kiln", body="".join(lines))})
    tab = Tab(client)
    tab.form["body"] = tab.form["body"].replace("0 of", "0 in")
    repo.push({KILN: repo.text(KILN).replace("5 of", "5 from")})
    sync(client)
    sizes, editops = [], diff.Levenshtein.editops
    monkeypatch.setattr(diff.Levenshtein, "editops", lambda a, b: sizes.append(len(a) * len(b)) or editops(a, b))
    review = tab.script("changes", do="review").json["html"]
    assert review.count("<ins>in</ins>") == 200 and "And 200 more changes" in review
    assert sum(sizes) < 100 * len(lines)
