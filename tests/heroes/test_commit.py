import pytest
from sqlalchemy import select

from tests.heroes.samples import ASH, FLAT, HUGO, KILN, SPANISH
from tests.support import real_blogs
from tests.support.images import opened, picture
from tests.support.jobs import run_jobs
from webapp.blogs import undo
from webapp.bulk.commit import commit_later
from webapp.errors import PermanentError
from webapp.heroes.commit import SetHero, set_hero, set_hero_later
from webapp.models import HeroUpload, Post, db
from webapp.tags import operation


def set_now(blog, path, data=None, name="pot.jpg", **options):
    job = set_hero_later(Post.at(blog, path), data or picture(), name, **options)
    run_jobs()
    return job


def test_the_command_stores_a_bundles_hero_beside_it_in_one_commit(make_blog, cli, tmp_path):
    _, repo = make_blog(HUGO)
    (tmp_path / "pot.webp").write_bytes(picture("WEBP", (3200, 1600)))

    assert "Committed" in cli("hero", "pots", KILN, tmp_path / "pot.webp", "--alt", "A pot").stdout

    assert repo.subjects() == ["Set the hero image of “Kiln”", "Write"]
    assert repo.changed() == [KILN, "content/posts/kiln/pot.webp"]
    assert repo.text(KILN) == HUGO[KILN].replace("]\r\n", "]\r\ncover:\r\n  image: pot.webp\r\n  alt: A pot\r\n")
    assert opened(repo.read("content/posts/kiln/pot.webp")).size == (1600, 800)
    assert db.session.scalars(select(HeroUpload)).all() == []


def test_the_command_refuses_a_non_image_with_the_reason(make_blog, cli, tmp_path):
    _, repo = make_blog(HUGO)
    (tmp_path / "pot.png").write_text("Not an image")
    assert "not a JPEG" in cli("hero", "pots", KILN, tmp_path / "pot.png", fails=True).stderr
    assert repo.subjects() == ["Write"]


def test_a_hero_and_a_rename_asked_for_at_once_both_land_and_the_hero_can_be_undone(make_blog):
    blog, repo = make_blog(HUGO)
    rename = commit_later(blog, [operation.rename("tags", ["clay"], "slip")])
    hero = set_now(blog, KILN)
    assert (rename.state, hero.state) == ("done", "done")
    assert (Post.at(blog, KILN).tags, Post.at(blog, KILN).hero) == (["slip", "fire"], "pot.jpg")

    undo.undo_later(hero.commits[0])
    run_jobs()
    assert repo.text(KILN) == HUGO[KILN].replace("clay", "slip")
    assert sorted(repo.paths()) == sorted(HUGO)


def test_no_image_is_ever_overwritten(make_blog):
    taken = {"static/images/flat.jpg": picture(colour="red"), "static/images/FLAT-2.JPG": picture(colour="blue")}
    blog, repo = make_blog(HUGO | taken)
    set_now(blog, FLAT)
    assert repo.changed() == [FLAT, "static/images/flat-3.jpg"]


def test_the_same_hero_again_makes_no_commit(make_blog):
    blog, repo = make_blog(HUGO)
    first = set_now(blog, KILN)
    set_hero(first, SetHero.of(first))
    assert set_now(blog, KILN).message == "That was already its hero."
    assert len(repo.subjects()) == 2


@pytest.mark.slow
def test_translations_share_one_file_and_a_broken_one_fails_alone(make_blog):
    blog, repo = make_blog(HUGO | {SPANISH: "---\ntitle: a: b\n---\n"})
    job = set_now(blog, KILN, translations=True)
    assert job.state == "failed" and "1 of 2 posts failed" in job.message and "line 2" in job.message
    assert repo.changed() == [KILN, "content/posts/kiln/pot.jpg"]

    repo.push({SPANISH: HUGO[SPANISH]})
    set_hero(job, SetHero.of(job))
    assert repo.changed() == [SPANISH] and "image: pot.jpg" in repo.text(SPANISH)


def test_an_edit_pushed_meanwhile_is_kept_and_a_moved_post_is_followed(make_blog):
    blog, repo = make_blog(HUGO)
    set_hero_later(Post.at(blog, FLAT), picture())
    repo.push({FLAT: None, "content/posts/level.md": HUGO[FLAT] + "More.\n"})
    run_jobs()
    assert repo.changed() == ["content/posts/level.md", "static/images/level.jpg"]
    assert repo.text("content/posts/level.md").endswith("More.\n")


def test_a_post_deleted_meanwhile_fails_visibly(make_blog):
    blog, repo = make_blog(HUGO)
    job = set_hero_later(Post.at(blog, ASH), picture())
    repo.push({ASH: None})
    run_jobs()
    assert job.state == "failed" and "deleted" in job.message


def test_a_repository_with_images_in_lfs_is_refused_and_left_alone(make_blog):
    blog, repo = make_blog(HUGO | {".gitattributes": "*.jpg filter=lfs diff=lfs merge=lfs -text\n"})
    job = set_now(blog, KILN)
    assert job.state == "failed" and "Git LFS" in job.message
    assert repo.subjects() == ["Write"]


def test_an_unreadable_post_is_refused_at_once(make_blog):
    blog, _ = make_blog(HUGO | {FLAT: "---\ntitle: a: b\n---\n"})
    with pytest.raises(PermanentError, match="line 2"):
        set_hero_later(Post.at(blog, FLAT), picture())


@pytest.mark.parametrize("name", ["hugo", "zola", "docusaurus", "nextjs", "jekyll-chinese"])
def test_a_hero_on_a_real_blog_leads_to_its_file_and_leaves_the_body(make_blog, name):
    files = real_blogs.files(name)
    blog, repo = make_blog(files)
    path = max(real_blogs.answers(name))
    body = Post.at(blog, path).source.body
    assert set_now(blog, path).state == "done"
    after = Post.at(blog, path)
    (image,) = set(repo.changed()) - {path}
    assert image in blog.site.file_candidates(path, after.hero)
    assert after.source.body == body
