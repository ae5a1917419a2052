import pytest

from tests.content.sites import post, scan

VAULT = {".obsidian/app.json": "{}", "hugo.toml": ""}
PATH = "content/posts/a.md"


def read(text, files=VAULT):
    return scan({**files, PATH: text})[1][PATH]


@pytest.mark.parametrize(
    "body",
    [
        "<!--\n# Secret\n-->\n# Kiln",
        "%%\n# Secret\n%%\n\n# Kiln %% Secret %%",
        "{% comment %}\n# Secret\n{% endcomment %}\n# Kiln",
        "```\n<!--\n```\n# Kiln",
    ],
)
def test_a_title_is_never_taken_from_a_comment(body):
    assert read(body).title == "Kiln"


def test_a_title_is_never_taken_from_a_locked_part():
    assert read('{{% encrypt "x" %}}\n# Secret\n{{% /encrypt %}}').title == "a"


def test_a_description_and_a_title_lose_their_asides_only_in_a_vault():
    text = post("title: Kiln %% Secret %%", "description: Hot. %% Secret %% <!-- Secret -->")
    assert (read(text).title, read(text).description) == ("Kiln", "Hot.")
    assert read(text, {"hugo.toml": ""}).description == "Hot. %% Secret %%"


@pytest.mark.parametrize(
    ("files", "is_vault"),
    [
        ({"hugo.toml": "", "content/.obsidian/core-plugins.json": ""}, True),
        ({"quartz.config.ts": ""}, True),
        ({"astro.config.mjs": "import remarkObsidian from 'remark-obsidian'", "src/content/blog/a.md": ""}, True),
        ({"hugo.toml": ""}, False),
    ],
)
def test_a_vault_is_recognised(files, is_vault):
    site, _ = scan({**files, PATH: post()})
    assert site.is_vault == is_vault
    assert site.is_vault or site.depends_on(".obsidian/app.json")
