"""Posts that are not in Markdown, or whose front matter is JavaScript."""

import pytest

from tests.support.editor import Tab, sync
from tests.support.jobs import run_jobs
from tests.support.repos import JEKYLL
from webapp.models import Blog, Post

HTML = "_posts/2031-05-04-kiln.html"
FILES = {
    HTML: "---\ntitle: Kiln\ntags: [clay]\n---\n<p>Of *clay*</p>\n",
    "_posts/2031-05-05-glaze.adoc": '+++\ntitle = "Glaze"\ntags = ["clay"]\n+++\n== Of clay\n',
    "_posts/2031-05-06-slip.md": "---js\nconst title = 'Slip';\nconst tags = ['clay'];\n---\nOf clay\n",
}


def test_a_tag_is_renamed_in_every_format(client, served):
    repo = served(JEKYLL | FILES)
    client.submit("/blogs/pots/tags/rename", {"from": "clay", "to": "mud"})
    run_jobs()
    assert {path: repo.text(path) for path in FILES} == {
        path: text.replace("clay", "mud", 1) for path, text in FILES.items()
    }


@pytest.mark.slow
@pytest.mark.parametrize("path", FILES)
def test_the_editor_changes_only_what_was_typed(client, served, path):
    repo = served(JEKYLL | FILES)
    tab = Tab(client, path)
    assert ('aria-label="Bold"' in tab.reply.text) == path.endswith(".md")
    title = tab.form["title"]
    tab.type("Of", "Not of").type("clay", "mud", "tags").press(title="Ash")
    assert repo.text(path) == FILES[path].replace("Of", "Not of").replace(title, "Ash").replace("clay", "mud", 1)


@pytest.mark.slow
def test_a_new_post_can_be_in_another_format(client, served):
    repo = served(JEKYLL | {HTML: FILES[HTML]})
    path = "_posts/2031-06-01-ash.html"
    client.submit("/blogs/pots/new", {"title": "Ash", "path": path})
    Tab(client, path).press(body="<p>Grey</p>")
    assert "<p>Grey</p>" in repo.text(path)
    assert "Ash" in client.read("/blogs/pots/posts")


@pytest.mark.slow
def test_a_post_that_is_converted_to_markdown_stays_the_same_post(client, served):
    repo = served(JEKYLL | {HTML: FILES[HTML]})
    blog, path = Blog.named("pots"), HTML.replace(".html", ".md")
    first = Post.at(blog, HTML).id
    repo.push({HTML: None, path: FILES[HTML].replace("<p>", "").replace("</p>", "")})
    sync(client)
    assert Post.at(blog, path).id == first
