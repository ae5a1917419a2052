"""A blog on a git host, its owner at the app's pages, and others who push and merge. `check` holds the promises."""

import html
import io
import itertools
import re
from collections import Counter, defaultdict
from datetime import timedelta
from urllib.parse import parse_qs, urlencode, urlsplit

from hypothesis import currently_in_test_context, note
from sqlalchemy import select

from tasks.runner import perform
from tests.editing import posts_model as model
from tests.editing.git_host import Host, one_of
from tests.editing.posts_model import marks_in, name_of, posts_in, with_mark, words_in
from tests.editing.urls_model import broken_by, served
from tests.standins.site import Site
from tests.support.blogs import prose
from tests.support.client import visible
from tests.support.commands import in_this_process
from tests.support.dialog import Dialog, dialog_url
from tests.support.editor import Tab
from tests.support.images import picture
from tests.support.jobs import open_jobs, run_due, run_jobs, skip_waits
from webapp.editing import autosaves
from webapp.messaging import transaction
from webapp.models import Commit, Job, Post, Publication, db, now
from webapp.models.publication import Stage
from webapp.publishing.committing import StartPublication

BLOG = "/blogs/pots"
OWNER = "Owner <owner@example.org>"


class LiveTab(Tab):
    """A tab whose script saves as one types, and whose buttons do not wait for any job."""

    @property
    def is_editor(self):
        return 'id="editor"' in self.reply.text

    @property
    def path(self):
        return parse_qs(urlsplit(self.action).query)["path"][0]

    @property
    def text(self):
        return "\n".join(self.form.get(name, "") for name in ("title", "tags", "front_matter", "body"))

    def send(self, address, version, **values):
        self.form["versions"] += f" {version}"
        reply = self.script(address, **values)
        assert reply.status_code in (200, 409), reply.text
        if reply.status_code == 200:
            self.form.update(versions=reply.json["version"], autosave=str(reply.json["autosave"]))
            self.action = f"{BLOG}/edit?{urlencode({'path': reply.json['path']})}"
            return reply.json
        return None

    def click(self, button, version, **values):
        """Press a button, and say whether it led to the page that waits for a commit."""
        self.form["versions"] += f" {version}"
        sent = {name: value.replace("\n", "\r\n") for name, value in (self.form | values).items()}
        reply = self.client.post(self.action, data=sent | {"do": button})
        if re.search(r"/edit/\d+", reply.location or ""):
            return True
        self.load(reply)
        assert self.reply.status_code in (200, 409, 422), self.shown
        return False


class World:
    def __init__(self, client, folder, site, is_github, seen):
        self.client = client
        self.seen = seen  # Counts what really happened.
        self.host = Host(folder, site, is_github)
        self.site = Site().__enter__()
        self.numbers = itertools.count(1)
        self.tabs = {}
        self.words = set()  # Every word that anyone has typed.
        self.given_up = set()  # The marks that were discarded, deleted, undone or chosen against.
        self.requests = {}  # By job.
        self.may_break = set()  # The jobs for which the owner has let a URL stop working.
        self.commits = defaultdict(list)  # By job.
        self.pushed = {}  # By hash.
        self.uses_pull_requests = False
        self.settings = {"repository": self.host.url, "branch": "main", "author": OWNER, "site_url": self.site.url}
        assert client.submit("/add", self.settings | {"token": self.host.server.token}).status_code == 303
        run_jobs()

    def take(self, step, *arguments):
        """Take a step, and see that the promises still hold."""
        if currently_in_test_context():
            note(f"    world.take{(step, *arguments)}")
        getattr(self, step)(*arguments)
        self.check()
        self.seen["steps"] += 1

    def end(self):
        self.client.submit(f"{BLOG}/remove")
        self.site.__exit__(None, None, None)
        self.host.server.shutdown()
        self.host.server.server_close()

    # The editor

    def open_tab(self, slot, post):
        self.tabs.pop(slot, None)
        if path := one_of(sorted({*self._listed(), *self._unfinished()}, key=name_of), post):
            self._open(slot, path)

    def type(self, slot, post, place):
        """Type a word in a tab that is still open, or else in a new one for the post."""
        if not (tab := self._tab(slot, post)):
            return
        word = self._word()
        if place in ("title", "tags") and place in tab.form:
            tab.form[place] += f", {word}" if place == "tags" else f" {word}"
        else:
            tab.form["body"] = with_mark(tab.form["body"], place if place.istitle() else "One", word)
        self.save(slot)

    def save(self, slot):
        if not self.tabs[slot].send("save", self._version()):
            self._choose_between_tabs(slot)

    def paste(self, slot, post):
        if not (tab := self._tab(slot, post)):
            return
        if reply := tab.send("images", self._version(), image=self._image()):
            tab.form["body"] = with_mark(tab.form["body"], "Two", f"![]({reply['reference']})")
            self.seen["paste"] += 1
        self.save(slot)

    def reuse_image(self, slot, post, number):
        tab = self._tab(slot, post)
        if tab and (path := one_of(filter(model.images_in, self.host.files), number)):
            tab.form["body"] = with_mark(tab.form["body"], "Last", f"![](/{path})")
            self.given_up -= model.images_in(path)
            self.seen["image reused"] += 1
            self.save(slot)

    def readdress(self, slot, post, field):
        """Type another URL or file name."""
        tab = self._tab(slot, post)
        if tab and field in tab.form:
            tab.form[field] = self._slug_for(tab.path) if field == "slug" else self._renamed(tab.path)
            self.seen[f"typed {field}"] += 1
            self.save(slot)

    def commit(self, slot, choice="both", publish=False, says_yes=False):
        if not (tab := self.tabs.get(slot)):
            return
        if publish:
            tab.form.pop("draft", None)
        for _ in range(4):
            request = model.EditRequest(name_of(tab.path), words_in(tab.text))
            is_asked = self._ask(request, lambda: tab.click("commit", self._version()), "may_break" in tab.form)
            if is_asked or not tab.is_editor:
                del self.tabs[slot]
                return
            if tab.reply.status_code == 409:
                self._choose_between_tabs(slot)
                return
            if "conflicts" in tab.form:
                self._settle(tab, choice)
            elif says_yes and 'name="may_break"' in tab.reply.text:
                tab.form["may_break"] = "on"
            elif "restore" not in tab.form:
                self.seen["commit refused"] += 1
                return

    def discard(self, slot):
        if not (tab := self.tabs.get(slot)):
            return
        marks = marks_in(tab.text)
        tab.click("discard", self._version())
        if tab.reply.status_code == 409:
            self._choose_between_tabs(slot)
            return
        self._give_up_uncommitted(marks)
        self.seen["discard"] += 1
        del self.tabs[slot]

    def new_post(self, slot):
        number = next(self.numbers)
        if self._start(slot, self.client.submit(f"{BLOG}/new", {"title": f"Note{number}"})):
            self.tabs[slot].form["body"] = f"One\n\nTwo\n\n{prose(100 + number, 60)}\n\nLast\n"
            self.type(slot, 0, "One")
            self.seen["new post"] += 1

    def translate(self, slot, post):
        path = one_of(self._listed(), post)
        if path and self._start(slot, self.client.submit(f"{BLOG}/translate?path={path}", {"locale": "fr"})):
            self.type(slot, 0, "Two")
            self.seen["translation"] += 1

    def _open(self, slot, path):
        self.tabs[slot] = LiveTab(self.client, path)
        if not self.tabs[slot].is_editor:  # Opening it put away a merged autosave, and the post has gone since.
            del self.tabs[slot]

    def _tab(self, slot, post):
        if slot not in self.tabs:
            self.open_tab(slot, post)
        return self.tabs.get(slot)

    def _start(self, slot, reply):
        if reply.status_code == 303:
            self.tabs[slot] = LiveTab(self.client, parse_qs(urlsplit(reply.location).query)["path"][0])
        return reply.status_code == 303

    def _choose_between_tabs(self, slot):
        """Answer "changed in another tab", by keeping one text or the other."""
        tab = self.tabs[slot]
        tab.click("compare", self._version())
        assert tab.reply.status_code == 409
        self.seen["tabs at odds"] += 1
        if next(self.numbers) % 2:
            self._give_up_uncommitted(marks_in(tab.text) - marks_in("".join(self._editors())))
            del self.tabs[slot]
        else:
            shown = tab.reply.text.partition('id="overtaken"')[2].partition('value="overwrite"')[0]
            self._give_up_uncommitted(marks_in(visible(shown)) - marks_in(tab.text))
            tab.click("overwrite", self._version())

    def _settle(self, tab, choice):
        choices = {}
        for number, shown in enumerate(re.findall(r'(?s)<fieldset class="pair">.*?</fieldset>', tab.reply.text)):
            mine, theirs = (marks_in(side) for side in shown.split('value="theirs"'))
            keep = choice if f'value="{choice}"' in shown else "mine"
            self.given_up |= {"mine": theirs - mine, "theirs": mine - theirs, "both": set()}[keep]
            choices[f"choice-{number}"] = keep
        tab.click("settle", self._version(), **choices)
        self.seen["conflict"] += 1

    def _give_up_uncommitted(self, marks):
        self.given_up |= marks - marks_in("".join(posts_in(self.host.files).values()))

    # The other pages, and the commands

    def publish(self, post, is_later=False):
        """Confirm the Publish dialog for a draft, or else for a post with changes: now, or for in two days."""
        paths = sorted({*self._listed(), *self._unfinished()}, key=name_of)
        drafts = [path for path in paths if name_of(path) not in served(self.host.files)]
        if not (path := one_of(drafts or self._unfinished(), post)):
            return
        request = model.EditRequest(name_of(path), words_in(LiveTab(self.client, path).text))
        dialog = Dialog(self.client, dialog_url(path))
        assert dialog.reply.status_code in (200, 404), dialog.shown
        if "said" not in dialog.form:
            return
        if is_later:
            dialog.at(f"{now() + timedelta(days=2):%Y-%m-%dT%H:%M}")
        else:
            dialog.form["when"] = "now"
        status = self._ask(request, dialog.press).status_code
        if status == 200:
            status = self._ask(request, dialog.press).status_code
        assert status in (303, 422), dialog.shown
        self.seen["publishing refused" if status == 422 else "scheduled" if is_later else "published"] += 1

    def reach_its_time(self):
        transaction.commit()
        for publication in Publication.where(Publication.stage == Stage.SCHEDULED)[:1]:
            path, job = publication.current_path, publication.job
            request = model.EditRequest(name_of(path), words_in(LiveTab(self.client, path).text))
            publication.due_at = job.run_at = now()
            transaction.commit()
            self._ask(request, lambda job=job: perform(job))
            self.seen["time reached"] += 1

    def move_by_command(self, post, option, says_yes=False):
        run_jobs()
        if path := one_of(self._listed(), post):
            wish = self._slug_for(path) if option == "--slug" else self._renamed(path)
            self._command(model.EditRequest(name_of(path), set()), ["move", "pots", path, option, wish], says_yes)

    def set_hero(self, post):
        if path := one_of(self._listed(), post):
            self._submit(model.HeroRequest(name_of(path)), f"{BLOG}/hero?path={path}", {"image": self._image()})

    def delete(self, post):
        if path := one_of(self._listed(), post):
            self._submit(model.DeleteRequest(name_of(path)), f"{BLOG}/delete-post?path={path}")

    def retag(self, *changes):
        """Commit one change to tags, or several as a batch."""
        steps = []
        for verb, old, new, post in changes:
            if not (path := one_of(self._listed(), post)):
                return
            name = name_of(path)
            step = model.TagStep(*{"rename": (old, new), "add": (None, new, name), "remove": (new, None, name)}[verb])
            form = {"from": old, "to": new, "post": db.session.scalar(select(Post.id).where(Post.path == path))}
            if len(changes) == 1:
                self._submit(model.RetagRequest([step]), f"{BLOG}/tags/{verb}", form)
            elif self.client.submit(f"{BLOG}/tags/{verb}", form | {"step": "gather"}).status_code == 303:
                steps.append(step)
        if steps:
            keys = re.findall(r'type="hidden" name="operation" value="(\w+)"', self.client.get(f"{BLOG}/tags").text)
            self._submit(model.RetagRequest(steps), f"{BLOG}/tags/gathered", {"operation": keys})
            self.seen["batch"] += 1

    def rename_by_command(self, old, new):
        run_jobs()
        request = model.RetagRequest([model.TagStep(old, new)])
        self._command(request, ["rename-tag", "pots", "--from", old, "--to", new])

    def undo_by_command(self, number, says_yes=False):
        run_jobs()
        self.check()
        if commits := one_of(
            (self.commits[job] for job in sorted(self.commits, reverse=True) if self.commits[job]), number
        ):
            self._command(model.UndoRequest(commits), ["undo", "pots", "--commit", commits[-1].sha], says_yes)

    def press(self, button, number, says_yes=False):
        """Press Retry, Cancel, Undo or Propose again on one of Activity's rows that has it."""
        rows = {
            job: found[1]
            for job, row in self._rows().items()
            if (found := re.search(rf'"(/[\w/]+/(?:{button}))"', row))
        }
        if job := one_of(rows, number):
            request = model.UndoRequest(self.commits[job]) if button == "undo" else None
            review = self._submit(request, rows[job]).location or ""
            if review.endswith("/undo"):  # It would move a URL.
                yes = {"may_break": "on"} if says_yes and 'name="may_break"' in self.client.get(review).text else {}
                self._submit(request, review, {"is_reviewed": "1"} | yes)
                self.seen["undo reviewed"] += 1
            self.seen[rows[job].rpartition("/")[2]] += 1

    def switch_mode(self):
        self.uses_pull_requests = not self.uses_pull_requests
        ticked = {"opens_pull_requests": "on"} if self.uses_pull_requests else {}
        assert self.client.submit(f"{BLOG}/settings", self.settings | ticked).status_code == 303

    def sync(self):
        self.client.submit(f"{BLOG}/scan")
        run_jobs()
        self.check()
        self._check_counts()

    def work(self, pace):
        """Let the workers do all that waits, one job, one job whose push gets no reply, or nothing yet."""
        if pace == "all":
            run_jobs()
        elif pace != "none":
            self.host.server.after = self._lose_reply if pace == "lose reply" else lambda request: False
            skip_waits()
            run_due(max_jobs=1)
            self.host.server.after = lambda request: False

    def _lose_reply(self, request):
        self.seen["reply lost"] += request.is_push
        return request.is_push

    def _submit(self, request, url, form=None):
        reply = self._ask(request, lambda: self.client.submit(url, form), "may_break" in (form or {}))
        assert reply.status_code in (303, 422), visible(reply.text)
        return reply

    def _command(self, request, words, says_yes=False):
        done = self._ask(request, lambda: in_this_process(words + ["--yes"] * says_yes, "", {}), says_yes)
        assert "Unexpected" not in done.stderr, done.stderr
        self.seen[f"{words[0]} failed" if done.returncode else f"{words[0]} by command"] += 1

    def _ask(self, request, act, may_break=False):
        """Do something, and note that the job which it adds, if any, is for `request`."""
        try:
            return act()
        finally:
            transaction.commit()
            added = set(db.session.scalars(select(Job.id).where(Job.ordered))) - self.requests.keys()
            self.requests |= dict.fromkeys(added, request)
            self.may_break |= added if may_break else set()

    # Other people

    def push(self, what, post, line="One"):
        posts = posts_in(self.host.files)
        broken = [path for path in posts if model.BREAKAGE in posts[path]]
        path = one_of(broken if what == "mend" else sorted(posts, key=name_of), post)
        if not path or (what == "break" and path in broken):
            return
        text = posts[path]
        if what == "edit":
            files = {path: with_mark(text, line, self._word())}
        elif what == "rename":
            files = {path: None, self._renamed(path): text}
        elif what == "delete":
            files = {path: None}
            self.given_up |= words_in(text)
        elif what == "break":
            files = {path: re.sub(r"---(\r?\n)", rf"---\1{model.BREAKAGE}\1", text, count=1)}
        else:
            files = {path: re.sub(rf"{re.escape(model.BREAKAGE)}\r?\n", "", text)}
        self.host.repo.push(files)
        self.seen[f"outside {what}"] += 1

    def review(self, verdict, number):
        branch = one_of(self.host.waiting, number)
        if verdict == "reopen":
            self.seen["reopened"] += bool(self.host.reopen(number))
        elif branch and verdict == "close":
            self.host.close(branch)
            self.seen["closed"] += 1
        elif branch:
            self.seen[f"merged by {verdict}" if self.host.merge(branch, verdict) else "could not be merged"] += 1

    # The promises

    def check(self):
        self.host.look()
        self._check_new_commits()
        published = "\n".join(posts_in(self.host.files).values())
        waiting = [posts_in(self.host.files_at(self.host.tips[branch])) for branch in self.host.waiting]
        lost = self.words - self.given_up - words_in(published)
        lost -= {word for posts in waiting for word in words_in("\n".join(posts.values()))}
        if lost:
            lost -= words_in("\n".join(self._editors()))
        assert not lost, f"Words are lost: {lost}"
        images = model.images_in(" ".join(self.host.files))
        lost = model.images_in(published) - images - self.given_up
        assert not lost, f"Images are lost: {lost}"

    def finish(self):
        """Commit all that is still in the editor, which shows whether its words and images were really kept."""
        if self.uses_pull_requests:
            self.switch_mode()
        self.sync()
        for path in self._unfinished():
            self._open(0, path)
            self.take("commit", 0, "both", False, True)
            self.take("work", "all")
        self._check_counts()

    def _check_new_commits(self):
        """Two jobs that make the same change within a second make the same commit, and it counts for both."""
        new = {commit.sha: commit for commit in self.host.new_commits()}
        self.pushed |= new
        for job, sha in db.session.execute(select(Commit.job_id, Commit.sha).order_by(Commit.id)).all():
            new.pop(sha, None)
            if sha in self.pushed and self.pushed[sha] not in self.commits[job]:
                self._check_commit(job, self.pushed[sha])
        assert not new, f"Activity knows nothing of: {[commit.message for commit in new.values()]}"

    def _check_commit(self, job, commit):
        request = self.requests[job]
        request.check(commit, self.commits[job])
        broken = broken_by(commit, self.host.files)
        assert not broken or job in self.may_break, f"{commit.message} breaks {broken}: {commit.posts}"
        before, after = served(commit.before), served(commit.after)
        self.seen["URL broken with a yes"] += bool(broken)
        self.seen["URL redirected"] += any(urls < after.get(name, urls) for name, urls in before.items())
        self.commits[job].append(commit)
        self.seen[f"commit for {type(request).__name__}"] += 1
        self.seen["commit added to a pull request"] += commit.is_follow_up
        self.seen["commit by a later attempt"] += len(self.commits[job]) > 1
        if isinstance(request, model.EditRequest):
            self.seen["edit merged"] += any(new and words_in(new) - request.words for _, new in commit.posts.values())
        if isinstance(request, model.DeleteRequest):
            self.given_up |= words_in("".join(old for old, _ in commit.posts.values()))
        if isinstance(request, model.UndoRequest):
            self.given_up |= {word for undone in request.commits for word in undone.added_words}
            self.seen["image kept by undo"] += "Kept " in commit.message

    def _check_counts(self):
        assert all(job.kind == StartPublication.kind for job in open_jobs())
        posts = posts_in(self.host.files)
        assert set(self._listed()) == posts.keys()
        listed = len(posts) + sum(autosave.post_id is None for autosave in autosaves.unfinished())
        assert not posts or re.search(rf"\b{listed} posts?\b", self.client.read(f"{BLOG}/posts"))
        page = self.client.get(f"{BLOG}/tags").text
        shown = re.findall(r'aria-label="Select ([^"]+)".*?class="count">(\d+)<', page)
        tags = Counter(tag for text in posts.values() for tag in set(model.tags_of(text) or []))
        assert {tag: int(count) for tag, count in shown} == tags
        for job, row in self._rows().items():
            assert "Unexpected" not in row, visible(row)
            if self.commits[job]:
                self._check_row(job, visible(row))

    def _check_row(self, job, row):
        if said := re.search(r"Changed (\d+) post|Restored (\d+) file", row):
            paths = {path for commit in self.commits[job] for path in commit.paths}
            counts = [len(set(map(name_of, paths)))]
            if said[2]:
                counts.append(len(paths))  # To git, a move is one file or two.
            self.seen["count checked"] += 1
            assert int(said[1] or said[2]) in counts, row
        branches = set(
            db.session.scalars(select(Commit.branch).where(Commit.job_id == job, Commit.sha.in_(self.pushed)))
        )
        is_waiting = not branches.isdisjoint(self.host.waiting)
        if row.startswith("Waiting"):
            assert is_waiting, row
        if row.startswith("Closed"):
            assert not is_waiting, row
            assert branches - {None, *self.host.merged}, row
        # With only git to go by, a change that came into the branch in some other way counts as merged.
        if row.startswith("Done") and self.host.is_github:
            assert not is_waiting, row

    # Reading pages

    def _listed(self):
        return self._paths_on(f"{BLOG}/posts", "post")

    def _unfinished(self):
        transaction.commit()
        return sorted((autosave.current_path for autosave in autosaves.unfinished()), key=name_of)

    def _paths_on(self, url, page):
        queries = re.findall(rf'href="{BLOG}/{page}\?([^"#]+)', self.client.get(url).text)
        return sorted({parse_qs(html.unescape(query))["path"][0] for query in queries}, key=name_of)

    def _editors(self):
        return [LiveTab(self.client, path).text for path in self._unfinished()]

    def _rows(self):
        rows = re.findall(r'(?s)<li id="job-(\d+)"[^>]*>(.*?)</li>', self.client.get("/activity").text)
        return {int(job): row for job, row in rows}

    def _word(self):
        word = f"w{next(self.numbers)}"
        self.words.add(word)
        return word

    def _renamed(self, path):
        """Return another file name, by which `name_of` still knows the post."""
        return re.sub(r"(-moved\d+)?(?=\.)", f"-moved{next(self.numbers)}", path, count=1)

    def _slug_for(self, path):
        return self._renamed(name_of(path)).rpartition("/")[2].removesuffix(".md")

    def _version(self):
        return f"v{next(self.numbers)}"

    def _image(self):
        number = next(self.numbers)
        return io.BytesIO(picture("PNG", (8 + number, 8))), f"photo{number}.png"
