"""Reading: what generators accept is read as written, and the rest is refused with its line."""

import pytest

from webapp.content.front_matter import Dialect, FrontMatter, FrontMatterError, Split, locate

HEXO, HUGO, PELICAN = Dialect(bare_yaml=True), Dialect(fold_case=True, bare_json=True), Dialect(pelican=True)
USUAL = Dialect()
TAGS = ("tags",)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize(
    ("header", "dialect", "format"),
    [
        ("---\ntitle: Kiln\ntags: [clay, mud]\n---\n", USUAL, "yaml"),
        ("\n  \n--- \t\ntitle:\tKiln\t\ntags:\n-\tclay\n\t\n- mud\n...  \n", USUAL, "yaml"),
        ("---\ntitle: Old\ntags: [clay, mud]\ntitle: Kiln\n---\n", USUAL, "yaml"),
        ("---\nbase: &b {title: Kiln}\n<<: *b\nlist: &l [clay, mud]\ntags: *l\n---\n", USUAL, "yaml"),
        ("---\ntitle: Kiln\nnote: a --- b\nmore: |\n  ---\ntags: [clay, ~, '', mud]\n---\n", USUAL, "yaml"),
        ("---\ntitle: Kiln\nx: =\ny: [why?, a]\ntags: [{label: clay, permalink: /c}, mud]\n---\n", USUAL, "yaml"),
        ("---\ntitle: Kiln\ndate: {{ date }}\nnote: a\u2028b\ntags: [clay, mud]\n---\n", USUAL, "yaml"),
        ("---\nTitle: Kiln\nTAGS: [clay, mud]\n---\n", HUGO, "yaml"),
        ("title: Kiln\ntags:\n\t- clay\n\t- mud\n---\n", HEXO, "yaml"),
        ("+++\ntitle = 'Kiln'\ntags = [\n  \"clay\", # wet\n  '''mud''',\n]\n+++\n", USUAL, "toml"),
        ('{\n  "Title": "Kiln",\n  "tags": ["clay", "mud"]\n}\n', HUGO, "json"),
        ('---json\n{"title": "Kiln", "tags": ["clay", "mud"]}\n---\n', USUAL, "json"),
        (';;;\n"title": "Kiln",\n"tags": ["clay", "mud"]\n;;;\n', HEXO, "json"),
        ('"title": "Kiln",\n"tags": ["clay", "mud"]\n;;;\n', HEXO, "json"),
        ("Title: Kiln\nTags: clay ,mud,\nTags: ignored\n\n", PELICAN, "pelican"),
        ("---\nTitle: Kiln\nSummary: a: b\nTags: clay; mud\n---\n", PELICAN, "pelican"),
        ("---\nTitle: Kiln\nTags: [clay, mud]\n---\n", PELICAN, "yaml"),
    ],
)
def test_every_kind_of_front_matter_is_read_however_it_was_saved(header, dialect, format, mark, newline):
    body = "\nText\n\n---\n\nMore\n".replace("\n", newline)
    document = FrontMatter.parse(mark + header.replace("\n", newline) + body, dialect)
    assert (document.format, document.body, document.newline) == (format, body, newline)
    assert document.get(("title",)) == "Kiln"
    assert document.terms(TAGS, Split.PELICAN) == ["clay", "mud"]
    assert document.edit_terms(TAGS, Split.PELICAN, rename={"mud": "slip"}).terms(TAGS, Split.PELICAN) == [
        "clay",
        "slip",
    ]


@pytest.mark.parametrize(
    "written",
    ["2031", "no", "1.10", "010", "0x1F", "+1", "-0", "1_000", "1e3", "12:30", "True", "true", ".inf", "2018-02-31"],
)
def test_scalars_are_read_as_written(written):
    assert FrontMatter.parse(f"---\na: {written}\nb: [{written}]\n---\n").data == {"a": written, "b": [written]}


def test_toml_and_json_scalars_are_text_too():
    toml = "+++\na = 1.10\nb = true\nc = 2018-02-31\nd = 2031-05-04T23:10\ne = '2031-05-04' # 2031-05-04\n+++\n"
    assert list(FrontMatter.parse(toml).data.values()) == [
        "1.10",
        "true",
        "2018-02-31",
        "2031-05-04T23:10",
        "2031-05-04",
    ]
    assert FrontMatter.parse('{"a": 1.10, "b": false, "c": null}', HUGO).data == {"a": "1.10", "b": "false", "c": None}


@pytest.mark.parametrize(
    ("split", "terms"),
    [
        (Split.NONE, ["a, b c"]),
        (Split.SPACES, ["a,", "b", "c"]),
        (Split.COMMAS_UNTRIMMED, ["a", " b c"]),
        (Split.PELICAN, ["a", "b c"]),
    ],
)
def test_a_string_divides_as_its_generator_divides_it(split, terms):
    assert FrontMatter.parse("---\ntags: a, b c\n---\n").terms(TAGS, split) == terms


@pytest.mark.parametrize("text", ["", "Text\n---\nMore\n", "{{< kiln >}}\n", "----\nText\n----\n", "Note: text\n"])
def test_a_file_without_front_matter_is_all_body(text):
    document = FrontMatter.parse("\ufeff" + text, HUGO)
    assert (document.format, document.data, document.body) == (None, {}, text)


def test_a_key_knows_its_line_and_quotes():
    document = FrontMatter.parse("\n---\nempty:\ncover:\n  alt: 'A pot'\n---\n")
    assert (document.line_of(("cover", "alt")), document.is_quoted(("cover", "alt"))) == (5, True)
    assert document.has(("empty",))
    assert not document.has(("empty", "inner"))
    assert document.line_of(("absent",)) is None


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("---\ntitle: a: b\ntags: [tea]\n---\n", 2, "needs quotes"),
        ('---\na: 1\ntitle: "open\nb: 2\n---\n', 3, "never closed"),
        ("---\ntags: [a, b\ntitle: x\nc: d\n---\n", 2, "not valid YAML"),
        ("---\ntitle:\xa0Kiln\ntags: [tea]\n---\n", 2, "no-break space"),
        ("---\na: b\ntitle:\xa0Kiln\n---\n", 3, "no-break space"),
        ("---\ntags:\n\t- a\n---\n", 3, "tab"),
        ("---\na: é\nb: \x00\n---\n", 3, "control character"),
        ("---\na: *bold*\n---\n", 2, "not valid YAML"),
        ("---\njust text\n---\n", 2, "keys and values"),
        ("\n---\ntitle: a\n", 2, "no closing ---"),
        ("---\rtitle: a\r---\rText\n", 1, "carriage return"),
        ("---js\n{ title: run() }\n---\n", 2, "JavaScript"),
        ("+++\na = 1\nb = \n+++\n", 3, "not valid TOML"),
        (';;;\n"a": 1,\n"b" 2\n;;;\n', 3, "not valid JSON"),
        ('{\n"a": 1,\n"b" 2\n}\n', 3, "not valid JSON"),
        ('{"a": "\\ud800"}\n', 1, "half a character"),
    ],
)
def test_bad_front_matter_is_refused_with_its_cause_and_line(text, line, cause):
    with pytest.raises(FrontMatterError, match=rf"{cause}.*\(line {line}\)") as refusal:
        FrontMatter.parse(text, HUGO)
    assert refusal.value.line == line


def test_the_body_of_a_post_with_bad_front_matter_can_still_be_found():
    text = "---\ntitle: a: b\n---\nText\n"
    assert text[locate(text, USUAL).body :] == "Text\n"


LAUGHS = "a0: &a0 [ha, ha]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(20))
CHAIN = "a0: &a0 [ha]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param("---\na: " + "[" * 100_000 + "\n---\n", "32 levels", id="brackets"),
        pytest.param("---\na: " + "[" * 150 + "]" * 150 + "\n---\n", "32 levels", id="closed brackets"),
        pytest.param("---\na:\n" + "- " * 100_000 + "\n---\n", "32 levels", id="dashes"),
        pytest.param("---\n" + "? " * 3000 + "\n---\n", "32 levels", id="question marks"),
        pytest.param(f"---\n{CHAIN}---\n", "32 levels", id="alias chain"),
        pytest.param(f"---\n{LAUGHS}---\n", "100,000 characters", id="alias bomb"),
        pytest.param("+++\na = " + "[" * 100_000 + "\n+++\n", "32 levels", id="toml brackets"),
        pytest.param("+++\n" + "a.'b'." * 30_000 + "c = 1\n+++\n", "32 levels", id="toml dots"),
        pytest.param('{"a":' * 100_000, "32 levels", id="json"),
        pytest.param(';;;\n"a":' + "[" * 100_000 + "\n;;;\n", "32 levels", id="fenced json"),
        pytest.param("---\na: " + "b" * 250_000 + "\n---\n", "250,000 characters", id="length"),
    ],
)
def test_front_matter_past_a_limit_is_refused(text, limit):
    with pytest.raises(FrontMatterError, match=f"limit of {limit}"):
        FrontMatter.parse(text, HUGO)
