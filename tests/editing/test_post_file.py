"""Only what the author changed is written."""

import random
import re
from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest

from tests.content.sites import Memory
from tests.support import real_blogs
from webapp.content.merge import merge
from webapp.content.site import detect
from webapp.editing.line_ends import as_saved, as_typed
from webapp.editing.post_file import PostFile
from webapp.editing.tag_field import tags_as_text, tags_in
from webapp.errors import PermanentError
from webapp.models import PostFields

HUGO, JEKYLL = ("hugo.toml", "content/posts/kiln.md"), ("_config.yml", "_posts/2031-05-04-kiln.md")
POST = (
    "\ufeff---\r\nlayout: post # keep\r\ntitle: 'Kiln'\r\ndescription: >\r\n  Hot\r\n  clay\r\n"
    "date: 2031-05-04T23:10\r\nsee: [[Mud]]\r\ntags: [clay,  mud]\r\n---\r\n"
    '\r\nOne  \n{{< kiln heat="9" >}} <Chip n="1" /> teh\r\nLast\x0c\rline'
)


def source(text, place=HUGO):
    config, path = place
    return PostFile(detect(Memory({config: "", path: text})), path, text)


def edited(text, place=HUGO, **changes):
    opened = source(text, place)
    return opened.edited(replace(opened.fields, **changes))


def test_the_raw_view_holds_what_no_field_does():
    fields = source(POST).fields
    assert (fields.title, fields.description, fields.date) == ("Kiln", "Hot clay", "2031-05-04T23:10")
    assert fields.front_matter == "layout: post # keep\nsee: [[Mud]]\n"


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        ({}, "", ""),
        ({"body": source(POST).fields.body.replace("teh", "the")}, "teh", "the"),
        ({"title": "Kiln's day"}, "'Kiln'", "'Kiln''s day'"),
        ({"description": "Hot slip"}, "  clay\r", "  slip\r"),
        ({"date": "2031-06-01"}, "2031-05-04T23:10", "2031-06-01"),
        ({"date": ""}, "date: 2031-05-04T23:10\r\n", ""),
        ({"draft": True}, "mud]\r\n", "mud]\r\ndraft: true\r\n"),
        ({"tags": ["slip", "mud"]}, "[clay,", "[slip,"),
        ({"tags": ["mud", "clay"]}, "[clay,  mud]", "[mud,  clay]"),
        ({"tags": ["ash", "clay", "mud"]}, "[clay,  mud]", "[ash,  clay,  mud]"),
        ({"front_matter": "layout: page # keep\nsee: [[Mud]]\n"}, "layout: post", "layout: page"),
        ({"front_matter": "layout: post # keep\nsee: [[Mud]]\nz: 1"}, "mud]\r\n", "mud]\r\nz: 1\r\n"),
    ],
)
def test_a_change_to_one_field_alters_only_that(change, old, new):
    assert edited(POST, **change) == POST.replace(old, new)


def test_the_rest_of_a_toml_front_matter_can_change_without_moving_the_fields():
    text = '+++\ntitle = "A"\n\n[taxonomies]\ntags = ["a"]\n\n[extra]\nb = 1\n+++\n'
    place = ("zola.toml", "content/blog/a.md")
    assert edited(text, place, front_matter=source(text, place).fields.front_matter.replace("1", "2")) == text.replace(
        "1", "2"
    )


def test_a_fields_key_typed_into_the_raw_view_is_not_written_twice():
    text = edited("---\ntitle: A\ndate: 2031-05-04\n---\n", front_matter="title: B\n")
    assert text == "---\ntitle: B\ndate: 2031-05-04\n---\n"


def test_a_broken_front_matter_can_be_mended_and_is_refused_until_it_is():
    text = "---\na: 1\ntitle: a: b\n---\nText\n"
    assert edited(text, front_matter='a: 1\ntitle: "a: b"\n') == text.replace("a: b", '"a: b"')
    with pytest.raises(PermanentError, match="line 3"):
        edited(text, body="New")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"front_matter": "layout: post # keep\nsee: a: b\n"}, "line 8.*: see: a: b"),
        ({"front_matter": "layout: post # keep\nsee: a\nsee: b\n"}, r"see twice \(line 9"),
        ({"date": "2031-02-31"}, "not a real date"),
    ],
)
def test_what_would_break_the_build_is_refused(change, reason):
    with pytest.raises(PermanentError, match=reason):
        edited(POST, **change)


def test_a_draft_is_marked_as_the_generator_understands():
    assert edited("---\ntitle: A\n---\n", JEKYLL, draft=True) == "---\ntitle: A\npublished: false\n---\n"


def test_tags_with_commas_survive_the_tag_field():
    tags = ["a, b", " c", 'd "e"', '"f"']
    assert tags_in(tags_as_text(tags) + ",g ,, g", tags) == [*tags, "g"]


def test_whatever_is_typed_is_saved_and_other_lines_keep_their_ends():
    for seed in range(500):
        rng = random.Random(seed)
        lines = [f"line {number} " + rng.choice(["\n", "\r\n", "\r"]) for number in range(8)]
        at, typed = rng.randrange(8), "".join(rng.choices(["new\n", "more\n"], k=rng.randint(0, 3)))
        before, after = "".join(lines[:at]), "".join(lines[at + rng.randint(0, 2) :])
        saved = as_saved("".join(lines), as_typed(before) + typed + as_typed(after), "\n")
        assert as_typed(saved) == as_typed(before) + typed + as_typed(after)
        assert saved.startswith(before)
        assert saved.endswith(after)


@pytest.mark.parametrize("name", real_blogs.NAMES)
def test_changing_one_word_of_any_real_post_alters_only_that_word(name):
    site = detect(Memory(real_blogs.files(name)))
    for path in real_blogs.answers(name):
        opened = PostFile(site, path, real_blogs.files(name)[path].decode())
        if word := re.search(r"\w+", opened.fields.body):
            text = opened.edited(replace(opened.fields, body=opened.fields.body.replace(word[0], "Zqxv", 1)))
            assert "Zqxv" in text
            assert text.replace("Zqxv", word[0]) == opened.text, path


def test_lines_that_end_in_a_carriage_return_alone_are_read_and_kept():
    text = "---\rtitle: Kiln\rtags:\r  - clay\r---\rOne\rteh\r"
    opened = source(text)
    assert opened.fields == PostFields("Kiln", tags=["clay"], body="One\nteh\n")
    assert (
        edited(text, body="One\nthe\nend", front_matter="a: 1")
        == "---\rtitle: Kiln\rtags:\r  - clay\ra: 1\r---\rOne\rthe\rend"
    )
    tagged = opened.site.retag(opened.path, text.encode(), "tags", add=["mud"]).decode()
    assert tagged == text.replace("clay", "clay\r  - mud")
    assert merge(text, tagged, text.replace("teh", "the")) == tagged.replace("teh", "the")


def test_a_pelican_summary_can_be_emptied():
    text = "Title: A\nSummary: Old\n\nText\n"
    assert edited(text, ("pelicanconf.py", "content/a.md"), description="") == text.replace("Old", "")


def test_changing_a_word_of_a_description_keeps_its_paragraphs():
    text = "---\ndescription: |\n  One.\n\n  Two teh\n  end.\n---\n"
    assert edited(text, description="One. Two the end.") == text.replace("teh", "the")


@pytest.mark.parametrize(
    ("old", "typed", "written"),
    [
        ("2031-05-04", "May 5, 2031", "2031-05-05"),
        ("2031-05-04T10:00:00Z", "2031-5-5 9:30", "2031-05-05T09:30:00Z"),
        ("2031-05-04T10:00:00", "2031-5-5 9:30", "2031-05-05T09:30:00"),
        ("2031-05-04T10:00:00Z", "2031-05-05 09:30 +0200", "2031-05-05T09:30:00+02:00"),
        ("'Jul 08 2031'", "Jul 09 2031", "'Jul 09 2031'"),
    ],
)
def test_a_date_is_written_so_that_the_site_still_builds(old, typed, written):
    assert edited(f"+++\ndate = {old}\n+++\n", date=typed) == f"+++\ndate = {written}\n+++\n"


@pytest.mark.parametrize(
    ("old", "zone", "written"),
    [
        ("2031-05-04T10:00:00+01:00", None, "2032-01-05T09:00:00+01:00"),
        ("2031-05-04T10:00:00+02:00", "Europe/Paris", "2032-01-05T09:00:00+01:00"),
        ("2031-05-04 10:00:00 +0200", "America/New_York", "2032-01-05 09:00:00 -0500"),
        ("2031-05-04T10:00:00.000Z", "Europe/Paris", "2032-01-05T09:00:00.000+01:00"),
        ("2031-05-04", "Europe/Paris", "2032-01-05T09:00:00+01:00"),
        ("2031-05-04 10:00:00", "Europe/Paris", "2032-01-05 09:00:00"),
    ],
)
def test_a_time_with_no_offset_is_on_the_owners_clock_and_in_the_posts_style(old, zone, written):
    opened = source(f"---\ndate: {old}\n---\n")
    opened.owners_zone = zone and ZoneInfo(zone)
    assert opened.edited(replace(opened.fields, date="2032-01-05 09:00")) == f"---\ndate: {written}\n---\n"


@pytest.mark.parametrize(("typed", "line"), [('title: "Oven"', 'title: "Oven"'), ("title:", "title: 'Kiln'")])
def test_a_fields_key_typed_into_the_front_matter_moves_and_respells_no_other(typed, line):
    raw = source(POST).fields.front_matter
    assert edited(POST, front_matter=f"{raw}{typed}\n") == POST.replace("title: 'Kiln'", line)


def test_a_value_can_grow_just_above_a_fields_line():
    text = "---\ncover:\n  a: 1\ntitle: 'A' # mine\ntags: [b,  c]\n---\n"
    assert edited(text, front_matter="cover:\n  a: 1\n  b: 2\n") == text.replace("1\n", "1\n  b: 2\n")


def test_a_draft_cannot_be_published_from_its_front_matter():
    with pytest.raises(PermanentError, match="now says that it is public"):
        edited("---\ntitle: A\ndraft: true\n---\n", front_matter="draft: false\n")
