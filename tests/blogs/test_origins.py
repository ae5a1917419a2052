"""Links in a generator's own syntax, which only the blog's other posts and its settings explain."""

from webapp.crossposting.articles import preview
from webapp.models import Post

SITE = "https://pots.dev/studio"


def post(title, body=""):
    return f"---\ntitle: {title}\ndate: 2021-05-04\n---\n{body}\n"


def test_a_hugo_ref_leads_to_the_posts_own_language_unless_it_names_another(make_blog):
    body = '[a]({{< ref "glaze#ash" >}}) [b]({{< ref path="glaze.md" lang="en" >}}) [c]({{< ref "slip.md" >}})'
    files = {f"content/posts/{name}.md": post(name, body) for name in ("kiln.de", "glaze", "glaze.de", "slip.de")}
    blog, _ = make_blog({"hugo.toml": f'baseURL = "{SITE}"\n[languages.en]\n[languages.de]', **files})
    assert preview(Post.at(blog, "content/posts/kiln.de.md"), "devto").body.strip() == (
        f"[a]({SITE}/de/posts/glaze/#ash) [b]({SITE}/posts/glaze/) [c]({SITE}/de/posts/slip/)"
    )


def test_a_file_that_translations_share_is_beside_the_default_languages_page(make_blog):
    files = {f"content/posts/kiln/{name}.md": post(name, "[a](a.txt) [b](b.de.txt)") for name in ("index", "index.de")}
    blog, _ = make_blog({"hugo.toml": f'baseURL = "{SITE}"\n[languages.en]\n[languages.de]', **files})
    assert preview(Post.at(blog, "content/posts/kiln/index.de.md"), "devto").body.strip() == (
        f"[a]({SITE}/posts/kiln/a.txt) [b]({SITE}/de/posts/kiln/b.de.txt)"
    )


def test_a_hexo_link_names_a_post_by_its_slug_or_title_and_shows_the_title(make_blog):
    body = "{% post_link glaze %} {% post_link 'Ash glazes' mine false %} {% post_link trips-far-away %}"
    files = {
        "_config.yml": f"url: {SITE}\npermalink: :title/\nnew_post_name: :year-:title.md",
        "source/_posts/2021-kiln.md": post("Kiln", body),
        "source/_posts/2021-glaze.md": post("Ash glazes"),
        "source/_posts/trips/far away.md": post("Far"),
    }
    blog, _ = make_blog(files)
    assert preview(Post.at(blog, "source/_posts/2021-kiln.md"), "devto").body.strip() == (
        f"[Ash glazes]({SITE}/glaze/) [mine]({SITE}/glaze/) [Far]({SITE}/trips-far-away/)"
    )
