"""Generated and damaged front matter, checked against parsers that the product's edits do not rely on.

For a longer run, set BLOG_MANAGER_FUZZ_ROUNDS.
"""

import json
import os
import random
from contextlib import suppress

import tomlkit
import yaml

from webapp.content.front_matter import Dialect, FrontMatter, FrontMatterError, Plain, Split
from webapp.content.front_matter.values import Fault, as_text
from webapp.content.front_matter.yaml_reader import YamlReader
from webapp.content.front_matter.yaml_shortcut import read_quickly

ROUNDS = int(os.environ.get("BLOG_MANAGER_FUZZ_ROUNDS", 600))
TAGS = ("tags",)
WORDS = ["tea", "jam", "plum jam", "C#", "C++", "陶器", "café", "🏺", "ci/cd", "node.js"]
PIECES = [
    *"-?:,[]{}#&*!|>'\"%@`\\=~.;+_ \t\n\r0179eTyx\x00\x85\xa0\u2028\ufeffé",
    ": ",
    " #",
    "\n  ",
    "\n- ",
    "---",
    "null",
]
PIECES += ["true", "FALSE", "no", "0x", "2031-05-04", "<<", "'''", '"""', "&a ", "*a", "!!str ", "\n\n", "tags"]
BODY = "\ntags: [tea]  \r\n---\n"


def awkward_text(rng):
    return "".join(rng.choices(PIECES, k=rng.randint(1, 4)))


def bracketed(rng, items, comments):
    if rng.random() < 0.5:
        pad = rng.choice(["", " "])
        return f"[{pad}{rng.choice([',', ', ', ' ,  ', ',' + chr(10) + '  ']).join(items)}{pad}]"
    commas = [","] * (len(items) - 1) + [rng.choice(["", ","]) if comments else ""]
    note = rng.choice(["", " # keep, me"]) if comments else ""
    return "[\n" + "".join(f"    {item}{comma}{note}\n" for item, comma in zip(items, commas, strict=True)) + "  ]"


def yaml_post(rng, tags):
    items = [rng.choice(["{}", "'{}'", '"{}"']).format(tag) for tag in tags]
    dash = rng.choice(["\n- ", "\n  - ", "\n    -   ", " # keep\n\n  - ", "\n# keep\n- "])
    listing = rng.choice([" " + bracketed(rng, items, True), "".join(dash + item for item in items)])
    lines = [f"tags:{listing}", "title: " + rng.choice(["tea", "'tea' # keep", ">-\n  tea\n  jam", "tea\n  jam"])]
    lines += rng.sample(["# keep", "", "sub:", "n: 1.10", "cover:\n  alt: tea", "see: [[tea]]", "x: |\n  a\n"], 3)
    rng.shuffle(lines)
    return "---\n" + "\n".join([*lines, "end: true"]) + "\n---\n"


def toml_post(rng, tags):
    items = [rng.choice(["'{}'", '"{}"']).format(tag) for tag in tags]
    lines = [f"tags = {bracketed(rng, items, True)}", "title=" + rng.choice(["'tea' # keep", '"""\n[tea]\n"""'])]
    lines += rng.sample(["# keep", "", "n = 1.10", "day = 2031-05-04 10:00:00", "a.'b c' = [[1], {d = 2}]"], 3)
    rng.shuffle(lines)
    lines += rng.sample(["\n[cover]\n  alt = 'tea'", "[[links]] # keep\ntags = ['tea']"], rng.randint(0, 2))
    return "+++\n" + "\n".join(lines) + "\n+++\n"


def json_post(rng, tags):
    items = [json.dumps(tag, ensure_ascii=False) for tag in tags]
    lines = [f'"tags": {bracketed(rng, items, False)}', '"title":"tea"', '"n" : 1.10', '"cover": {"alt": "\\u00e9]"}']
    rng.shuffle(lines)
    members = rng.choice([", ", ",\n  "]).join(lines)
    return rng.choice(["{\n  %s\n}\n", "{%s}\n", "---json\n{ %s }\n---\n", ";;;\n%s\n;;;\n"]) % members


def pelican_post(rng, tags):
    return f"Title: tea\nTags: {rng.choice([',', ', ', '; ']).join(tags)}\nSummary: a\n    b\n\n"


def generated(makers=(yaml_post, yaml_post, toml_post, json_post)):
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        tags, maker = rng.sample(WORDS, rng.randint(1, 4)), rng.choice(makers)
        text = rng.choice(["", "\ufeff"]) + maker(rng, tags).replace("\n", rng.choice(["\n", "\r\n"])) + BODY
        yield rng, tags, FrontMatter.parse(text, Dialect(bare_json=True, pelican=maker is pelican_post))


def second_opinion(document):
    if document.format == "json":
        return json.loads(document.source if document.source.startswith("{") else "{" + document.source + "}")
    return tomlkit.loads(document.source).unwrap() if document.format == "toml" else yaml.safe_load(document.source)


def assert_only_changed(before, after, **changes):
    expected = {key: value for key, value in (second_opinion(before) | changes).items() if value is not ...}
    assert second_opinion(after) == expected, (before.text, after.text)
    assert after.body == BODY
    assert after.source.count("# keep") == before.source.count("# keep"), (before.text, after.text)
    assert after.source.count("\r\n") == (after.source.count("\n") if before.newline == "\r\n" else 0)


def test_any_change_to_tags_changes_them_and_nothing_else():
    for rng, tags, document in generated():
        names = [None, None, awkward_text(rng), *rng.sample(WORDS, 2)]
        rename = {tag: rng.choice(names) for tag in tags if rng.random() < 0.5}
        add = rng.sample(names[2:], rng.randint(0, 2))
        edited = document.edit_terms(TAGS, rename=rename, add=add)
        assert sorted(edited.terms(TAGS)) == sorted({rename.get(tag, tag) for tag in tags}.union(add) - {None})
        assert_only_changed(document, edited, tags=edited.terms(TAGS))


def test_any_key_can_be_set_or_removed_and_nothing_else_changes():
    for rng, _, document in generated():
        key, text = rng.choice(["title", "cover", "sub", "new key", "n"]), awkward_text(rng)
        value = rng.choice([text, text, False, [text, "b"], [], {"alt": text, "more": {"on": True}}, [{"a": text}]])
        assert_only_changed(document, document.set((key,), value), **{key: value})
        assert_only_changed(document, document.remove((key,)), **{key: ...})


def test_the_opposite_edit_restores_the_bytes():
    for rng, tags, document in generated((yaml_post, toml_post, json_post, pelican_post)):
        tag, split = rng.choice(tags), Split.PELICAN
        renamed = document.edit_terms(TAGS, split, rename={tag: "fig"})
        assert renamed.edit_terms(TAGS, split, rename={"fig": tag}).text == document.text
        added = document.edit_terms(TAGS, split, add=["fig"])
        assert added.edit_terms(TAGS, split, rename={"fig": None}).text == document.text
        assert document.set(("draft",), True).remove(("draft",)).text == document.text


def damaged():
    for rng, tags, document in generated((yaml_post, yaml_post, toml_post, json_post, pelican_post)):
        for _ in range(5):
            text = document.text
            for _ in range(rng.randint(1, 3)):
                at = rng.randrange(len(text))
                text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.choice([0, 0, 1, 4]) :]
            dialect = Dialect(rng.random() < 0.3, document.dialect.pelican, rng.random() < 0.3, True)
            with suppress(FrontMatterError):
                yield rng, tags, FrontMatter.parse(text, dialect)


def test_damaged_front_matter_is_edited_correctly_or_refused():
    edited_count = 0
    for rng, tags, document in damaged():
        key = rng.choice(["tags", "title", "cover"])
        for changed, edit, arguments in [
            (key, document.set, {"value": rng.choice([awkward_text(rng), ["a"], {"b": "c"}, Plain("2031-05-04")])}),
            (key, document.remove, {}),
            ("tags", document.edit_terms, {"rename": {tags[0]: None, tags[-1]: awkward_text(rng)}, "add": ["z"]}),
        ]:
            with suppress(FrontMatterError):
                edited = FrontMatter.parse(edit((changed,), **arguments).text, document.dialect)
                assert edited.data | {changed: None} == document.data | {changed: None}, document.text
                assert edited.body == document.body, document.text
                edited_count += 1
    assert edited_count > ROUNDS


def test_the_quick_yaml_reader_agrees_with_the_thorough_one():
    compared = 0
    for rng, _, document in damaged():
        for header in (document.source, f"a: {awkward_text(rng)}\n"):
            if quick := read_quickly(header, fold_case=False):
                # YAML 1.2 allows a little that libyaml refuses, such as `[a:]`.
                with suppress(Fault):
                    assert quick == as_text(YamlReader(header, tabs_indent=False).root().value, fold_case=False), header
                    compared += 1
    assert compared > ROUNDS
