"""The sample blog."""

import json

from tests.support.jobs import run_jobs


def test_the_sample_blog_has_something_to_mend(client, cli):
    client.submit("/sample")
    run_jobs()
    assert "Ansible 2 into ansible 5" in client.read("/blogs/sample/tags")
    posts = {each["path"]: each for each in json.loads(cli("posts", "sample", "--json").stdout)}
    translation = posts["src/content/blog/es/first-playbook.md"]
    assert (translation["locale"], translation["draft"], translation["problem"]) == ("es", False, None)
    assert posts["src/content/blog/pipelines.md"]["url"] == "https://homelab.example/blog/pipelines/"
    assert "ci/cd" in posts["src/content/blog/pipelines.md"]["tags"]
    assert "Mi primer playbook" in client.read("/blogs/sample/post", path="src/content/blog/first-playbook.md")
    assert "Needs attention" not in client.read("/")
    for name, words in (("first-playbook", "dos veces"), ("roles", "install one thing")):
        assert words in client.read("/blogs/sample/post", path=name, locale="es")
    assert (
        json.loads(cli("preview", "sample", "first-playbook", "--to", "devto", "--json").stdout)["title"]
        == "My first playbook"
    )
