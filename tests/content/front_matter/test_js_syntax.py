import random

import pytest

from webapp.content.front_matter import FrontMatter, FrontMatterError, Plain

OBJECT = """---js
{
  title: 'Kiln', // it's "hot"
  tags: [
    "clay", // first
    "mud",
  ],
  /* later */ draft: false
}
---
Text.
"""
DECLARATIONS = """---js
const title = "Kiln"; // it's "hot"
const tags = ['clay', 'mud'];
const draft = false;
---
Text.
"""


@pytest.mark.parametrize("text", [OBJECT, DECLARATIONS, OBJECT.replace("---js", "---javascript")])
def test_literal_values_are_read(text):
    document = FrontMatter.parse(text)
    assert document.data == {"title": "Kiln", "tags": ["clay", "mud"], "draft": "false"}
    assert document.body == "Text.\n"


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r"'it\'s'", "it's"),
        (r'"\u00e9\x41\u{1F3FA}\ud83c\udffa\n"', "éA🏺🏺\n"),
        ("`two\nlines, $5`", "two\nlines, $5"),
        ('"https://pots.test/#a"', "https://pots.test/#a"),
        ("1.10", "1.10"),
        ("null", None),
        ("{key: 'About', 'a b': [1]}", {"key": "About", "a b": ["1"]}),
    ],
)
def test_values_are_what_javascript_makes_of_them(written, value):
    assert FrontMatter.parse(f"---js\nlet x = {written}\n---\n").data == {"x": value}


@pytest.mark.parametrize(
    "source",
    [
        "const draft = process.env.DRAFT;",
        "const title = 'a' + 'b';",
        "const title = 'a'\n  .toUpperCase()",
        "const title = `${secret}`;",
        "const tags = [...others];",
        "const draft = trueish;",
        "function draft() { return true }",
        "{ date: new Date() }",
        "{ title }",
        "{ title: 'a' }; run()",
        "{ title: 'a' /* unclosed",
    ],
)
def test_code_is_refused(source):
    with pytest.raises(FrontMatterError, match="JavaScript with more than literal values, and is never run"):
        FrontMatter.parse(f"---js\n{source}\n---\n")


@pytest.mark.parametrize(("value", "fault"), [("[" * 5000, "nested deeper"), (r'"\ud83c"', "no character")])
def test_other_faults_are_named(value, fault):
    with pytest.raises(FrontMatterError, match=fault):
        FrontMatter.parse(f"---js\nconst x = {value}\n---\n")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "edit", "old", "new"),
    [
        (OBJECT, lambda d: d.set(("title",), "Glaze"), "'Kiln'", "'Glaze'"),
        (OBJECT, lambda d: d.edit_terms(("tags",), rename={"mud": "slip"}), '"mud"', '"slip"'),
        (OBJECT, lambda d: d.edit_terms(("tags",), rename={"mud": None}), '    "mud",\n', ""),
        (OBJECT, lambda d: d.edit_terms(("tags",), rename={"clay": None}), '"clay", ', ""),
        (OBJECT, lambda d: d.edit_terms(("tags",), add=["ash"]), '"mud",\n', '"mud",\n    "ash",\n'),
        (OBJECT, lambda d: d.set(("draft",), True), "false", "true"),
        (DECLARATIONS, lambda d: d.edit_terms(("tags",), add=["ash"]), "'mud'", "'mud', 'ash'"),
        (DECLARATIONS, lambda d: d.set(("title",), "It's"), '"Kiln"', '"It\'s"'),
        (DECLARATIONS, lambda d: d.set(("date",), Plain("2031-05-04")), "e;\n", 'e;\nconst date = "2031-05-04";\n'),
        (DECLARATIONS, lambda d: d.remove(("draft",)), "const draft = false;\n", ""),
        (DECLARATIONS, lambda d: d.remove(("title",)), 'const title = "Kiln"; ', ""),
    ],
)
def test_an_edit_changes_its_own_bytes_alone(text, edit, old, new, newline):
    edited = edit(FrontMatter.parse(text.replace("\n", newline)))
    assert edited.text == text.replace(old, new).replace("\n", newline)


@pytest.mark.parametrize("name", ["cover-img", "private"])
def test_a_key_that_cannot_be_declared_is_refused_by_name(name):
    with pytest.raises(FrontMatterError, match=f"“{name}” cannot be a name"):
        FrontMatter.parse(DECLARATIONS).set((name,), "x")


def test_any_text_is_written_so_that_it_reads_back():
    rng = random.Random(7)
    pieces = ["'", '"', "`", "${a}", "\\", "\n---\n", "//", "/*", "#", "é", "\u2028", " ", "a", ";", "]"]
    for _ in range(150):
        value = "".join(rng.choices(pieces, k=rng.randint(1, 5)))
        key = rng.choice([("title",), ("summary",), ("image", "alt")])
        edited = FrontMatter.parse(rng.choice([OBJECT, DECLARATIONS])).set(key, value)
        assert edited.get(key) == value
        assert '// it\'s "hot"' in edited.text
        assert not edited.remove(key).has(key)


def test_damaged_front_matter_is_read_or_refused():
    rng = random.Random(8)
    for _ in range(500):
        text = rng.choice([OBJECT, DECLARATIONS])
        at = rng.randrange(6, len(text) - 11)
        text = text[:at] + rng.choice(["", *"'\"`{}[],:;/*\\="]) + text[at + rng.randint(0, 3) :]
        try:
            edited = FrontMatter.parse(text).edit_terms(("tags",), add=["ash"])
        except FrontMatterError:
            continue
        assert "ash" in edited.terms(("tags",))
