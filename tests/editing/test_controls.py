"""The side panel's controls: which a key gets, and what using one writes."""

import random
from zoneinfo import ZoneInfo

import pytest

from tests.content.sites import Memory
from tests.support import real_blogs
from webapp.content.diff import changes, lines_of
from webapp.content.front_matter import FrontMatter
from webapp.content.key_names import leaves
from webapp.content.key_survey import ValueType, survey_keys
from webapp.content.site import detect
from webapp.editing.control_changes import with_changes
from webapp.editing.controls import Control, Kind, controls_for, date_control
from webapp.editing.date_picker import as_picked, as_spelt
from webapp.editing.post_file import PostFile

HUGO, JEKYLL = ("hugo.toml", "content/posts/kiln.md"), ("_config.yml", "_posts/2031-05-04-kiln.md")
PELICAN = ("pelicanconf.py", "content/kiln.md")
POSTS = {
    "yaml": (
        HUGO,
        "---\r\nauthor: 'Ann' # keep\r\ntitle: Kiln\r\nshowToc: yes\r\nweight:   3\r\nrevised: 2031-05-04T09:10:11Z\r\n"
        'cover:\r\n    image: "a.png"\r\nkeywords:\r\n- one\r\n- two\r\ntags: [clay]\r\n---\r\nText',
    ),
    "toml": (
        HUGO,
        "+++\ntitle = 'Kiln'\nrevised = 2031-05-04 # keep\nweight=3\nkeywords = [ 'one', 'two' ]\ntags = ['clay']\n\n"
        "[params]\nauthor = \"Ann\"\ntoc = true\nimage = 'a.png'\n+++\nText",
    ),
    "json": (
        HUGO,
        '{\n  "title": "Kiln",\n  "toc": true,\n  "weight": 3,\n  "revised": "2031-05-04",\n'
        '  "keywords": ["one", "two"],\n  "author": "Ann",\n  "tags": ["clay"]\n}\nText',
    ),
    "json on one line": (HUGO, '{ "title": "Kiln", "toc": true, "tags": ["clay"], "author": "Ann" }\nText'),
    "pelican": (
        PELICAN,
        "Title: Kiln\nModified: 2031-05-04 10:20\nAuthors: Ann, Bo\nCategory: Pots\nMath: True\nTags: clay\n\nText",
    ),
}
VALUES = {
    Kind.SWITCH: ["", "on"],
    Kind.UNSET_SWITCH: ["on"],
    Kind.NUMBER: ["7", "-2.5"],
    Kind.DATE: ["2032-01-31", "2032-12-01 23:05"],
    Kind.IMAGE: ["/img/new pot.jpg"],
    Kind.CHOICE: ["Zoë O'Neil", "a: b #c", "null"],
    Kind.TEXT: ['She said "no"', "窑 \\ [x]"],
    Kind.TERMS: ["two, one", "C#", "one, three, 窑"],
}


class Panel:
    def __init__(self, site, path, text, uses):
        self.file, self.uses = PostFile(site, path, text), uses
        found = controls_for(self.file, self.file.fields.front_matter, uses)
        self.controls = {".".join(control.key): control for control in found}

    @classmethod
    def of(cls, text, *others, place=HUGO):
        site = detect(Memory({place[0]: "", place[1]: text}))
        return cls(site, place[1], text, survey_keys(FrontMatter.parse(each, site.dialect) for each in others))

    def use(self, name, value):
        """Return the file after a control has been given a value."""
        control = Control.named(self.controls[name].name)
        return self.file.edited(with_changes(self.file, self.file.fields, [(control, value)], self.uses.get))


def yaml(*lines):
    return "\n".join(["---", "title: Kiln", *lines, "---", "Text"])


def test_the_survey_counts_keys_types_and_values():
    posts = [yaml("author: Ann", "x: {toc: true}"), yaml("author: Ann", "see: [a, b]"), yaml("author: 7", "see:")]
    uses = survey_keys(map(FrontMatter.parse, posts))
    assert [(".".join(key), use.posts) for key, use in uses.items()] == [
        ("title", 3),
        ("author", 3),
        ("see", 2),
        ("x.toc", 1),
    ]
    assert uses["author",].types == {ValueType.TEXT: 2, ValueType.NUMBER: 1}
    assert uses["see",].values == {"a": 1, "b": 1}


def test_each_key_gets_a_fitting_control_whether_the_post_has_it_or_not():
    other = yaml("series: Pots", "math: true", "mood: calm", "images: [b.jpg]", "people: [{name: Bo}]", "lang: no")
    panel = Panel.of(POSTS["yaml"][1], other, other)
    assert [(each.label, each.kind, each.value, each.is_set) for each in panel.controls.values()] == [
        ("Author", Kind.CHOICE, "Ann", True),
        ("Show TOC", Kind.SWITCH, "on", True),
        ("Weight", Kind.NUMBER, "3", True),
        ("Revised", Kind.DATE, "2031-05-04 09:10", True),
        ("Cover image", Kind.IMAGE, "a.png", True),
        ("Keywords", Kind.TERMS, "one, two", True),
        ("Series", Kind.CHOICE, "", False),
        ("Math", Kind.UNSET_SWITCH, "", False),
        ("Mood", Kind.CHOICE, "", False),
        ("Images", Kind.IMAGE, "", False),
        ("Lang", Kind.CHOICE, "", False),
    ]
    assert panel.controls["series"].options == ["Pots"]


def test_what_no_control_could_change_alone_is_left_to_the_raw_text():
    panel = Panel.of(yaml("a: &x Ann", "b: *x", "people: [{name: Bo}]"))
    assert (panel.controls["a"].kind, panel.controls["people"].kind) == (Kind.FIXED, Kind.FIXED)
    assert controls_for(panel.file, "a: [", {}) is None
    assert date_control("the day after") is None


@pytest.mark.parametrize(
    ("form", "name", "value", "old", "new"),
    [
        ("yaml", "author", "Bo", "'Ann' #", "'Bo' #"),
        ("yaml", "showtoc", "", "yes", "no"),
        ("yaml", "weight", "4", "   3", "   4"),
        ("yaml", "weight", None, "weight:   3\r\n", ""),
        ("yaml", "revised", "2031-06-04 09:10", "05-04T", "06-04T"),
        ("yaml", "cover.image", "b.png", "a.png", "b.png"),
        ("yaml", "keywords", "one, two, 3", "- two\r\n", "- two\r\n- '3'\r\n"),
        ("toml", "params.toc", "", "true", "false"),
        ("toml", "revised", "2032-05-04", "2031", "2032"),
        ("toml", "keywords", "two", "'one', ", ""),
        ("json", "author", "Bo", "Ann", "Bo"),
        ("json", "author", None, '  "author": "Ann",\n', ""),
        ("json on one line", "toc", "", "true", "false"),
        ("pelican", "authors", "Ann, Bo, Cy", "Bo", "Bo, Cy"),
        ("pelican", "math", "", "True", "False"),
    ],
)
def test_a_control_changes_only_its_span(form, name, value, old, new):
    place, text = POSTS[form]
    assert Panel.of(text, place=place).use(name, value) == text.replace(old, new)


@pytest.mark.parametrize(
    ("own", "others", "value", "added"),
    [
        ([], "see:\n    - a\n    - b", "x", "see:\n    - x"),
        ([], "see: ['a','b']", "x, y, z", "see: ['x','y','z']"),
        (["tags: [a]"], "see:\n  - a", "x", "see: [x]"),
        ([], "see: [1, 2]", "3", "see: [3]"),
        ([], "categories: a b", "x, y", "categories: x y"),
        ([], "images: [a.png]", "b.png", "images: [b.png]"),
        ([], "updated: Jul 08 2022", "2031-05-04", "updated: May 04 2031"),
        ([], "updated: 2020-01-02 03:04:05 -0800", "2031-05-04 09:00", "updated: 2031-05-04 09:00:00 -0800"),
        ([], "toc: No", "on", "toc: Yes"),
        ([], "toc: true", "off", "toc: false"),
    ],
)
def test_a_new_key_is_written_in_the_posts_style_or_else_the_blogs(own, others, value, added):
    panel = Panel.of(yaml(*own), yaml(others), place=JEKYLL)
    assert panel.use(others.partition(":")[0], value) == yaml(*own, added)


def test_a_new_key_keeps_the_blogs_capitals():
    assert Panel.of(yaml(), yaml("showToc: true")).use("showtoc", "on") == yaml("showToc: true")


@pytest.mark.parametrize(
    ("old", "picked", "new"),
    [
        ("2031-05-04T09:10:11.5+02:00", "2031-05-05 09:10", "2031-05-05T09:10:11.5+02:00"),
        ("2031-05-04 09:10:11 -0800", "2031-05-04 18:30", "2031-05-04 18:30:00 -0800"),
        ("May 4, 2031 9:10 pm", "2031-05-04 08:00", "May 4, 2031 08:00"),
        ("2031/05/04", "2032-01-02", "2032/01/02"),
        ("2031-05-04T09:10:00Z", "2031-05-04", "2031-05-04"),
        ("2031-05-04", "2031-05-04 09:00", "2031-05-04T09:00:00+02:00"),
    ],
)
def test_a_picked_date_is_spelt_as_the_old_one(old, picked, new):
    assert as_spelt(picked, old, "", ZoneInfo("Europe/Paris"), "") == new
    assert as_picked(new) == picked


def try_a_control(panel, chance):
    """Use one control at random, and check that it alone has changed, in one place."""
    name, control = chance.choice([each for each in panel.controls.items() if each[1].kind is not Kind.FIXED])
    value = chance.choice([*VALUES[control.kind], None])
    before, after = panel.file, PostFile(panel.file.site, panel.file.path, panel.use(name, value))
    shown = Panel(before.site, before.path, after.text, panel.uses).controls.get(name)
    if control.key not in after.keys_with_fields(after.front_matter):  # An excerpt can become the description.
        assert (shown.value if shown and shown.is_set else None) == value, (before.path, name)
    old, new = (dict(leaves(file.front_matter.data)) | {control.key: None} for file in (before, after))
    assert old == new
    assert after.front_matter.body == before.front_matter.body
    edits = changes(lines_of(before.text), lines_of(after.text))
    assert len(edits) <= 1 or control.kind is Kind.TERMS, (before.path, name)
    return after.text


@pytest.mark.parametrize("form", POSTS)
def test_any_run_of_changes_reads_back_and_touches_nothing_else(form):
    chance, (place, original) = random.Random(form), POSTS[form]
    first = Panel.of(original, original, place=place)
    text = original
    for _ in range(25):
        text = try_a_control(Panel(first.file.site, place[1], text, first.uses), chance)


@pytest.mark.slow
@pytest.mark.parametrize("name", real_blogs.NAMES)
def test_the_controls_of_real_posts(name):
    chance, files = random.Random(name), real_blogs.files(name)
    site, texts = detect(Memory(files)), {path: files[path].decode() for path in real_blogs.answers(name)}
    uses = survey_keys(FrontMatter.parse(text, site.dialect) for text in texts.values())
    for path, text in texts.items():
        panel = Panel(site, path, text, uses)
        assert date_control(panel.file.fields.date)
        try_a_control(panel, chance)
