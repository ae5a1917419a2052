"""Find and replace beside `git grep | xargs sed -i`."""

import re
import subprocess
from statistics import median

from tests.bench import blogs
from tests.bench.product import seconds
from tests.support.repos import git

OLD, NEW = "http://old.example", "https://new.example"
RUN = "/blogs/replaced/replace/run"
USUAL = {"match_case": "on", "in": ["prose", "links", "markup"]}
ADDED = f"\n```sh\nmake all\n```\n\nRun `make`, and see [this]({OLD}/page).\n".encode()
PREVIEWS = {
    "text": {},
    "any case": {"match_case": None},
    "an expression": {"old": r"http://(old)\.\w+", "regex": "on"},
    "a lookahead": {"old": r"http(?=://old\.)", "regex": "on"},
    "links only": {"in": "links"},
    "no hit": {"old": "nowhere at all"},
}


def measure(folder, product, size=10_000, rounds=3):
    """A tenth of the posts have a hit, and each of those also has code that must be told from its prose."""
    files = ((path, content + ADDED * path.endswith("0.md")) for path, content in blogs.generated(size))
    origin, clone = blogs.create(folder / "replaced.git", files), folder / "replaced"
    git(folder, "clone", "-q", origin.as_uri(), clone)
    product.ask("/add", repository=origin.as_uri())
    product.settle()

    def preview(**more):
        form = {name: value for name, value in {"old": OLD, "new": NEW, **USUAL, **more}.items() if value}
        reply = product.browser.post(RUN, data={**form, "step": "preview"}, headers={"HX-Request": "true"})
        assert 'name="seen"' in reply.text, reply.text
        return form | dict(re.findall(r'name="(seen|of_steps)" value="(\w+)"', reply.text))

    print(f"\n## Find and replace in {size // 10:,} of {size:,} posts\n")
    for name, form in PREVIEWS.items():
        print(f"Preview, {name}: {median(seconds(preview, **form) for _ in range(3)) * 1000:.0f} ms", flush=True)

    def script():
        command = f"git grep -lF {NEW} | xargs sed -i 's#{NEW}#{OLD}/x#g'"  # Never a text that git has already.
        subprocess.run(command, shell=True, cwd=clone, check=True)
        git(clone, "-c", "gc.auto=0", "commit", "-qam", "Replace")
        git(clone, "push", "-q")

    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(seconds(product.ask_for_commit, origin, RUN, **preview()))
        product.settle()
        git(clone, "pull", "-q", "--ff-only")
        theirs.append(seconds(script))
        product.ask("/blogs/replaced/scan")
        product.settle()
    print(f"Pushed in {median(ours):.2f} s; git grep, sed, commit and push take {median(theirs):.2f} s")
    product.browser.post("/blogs/replaced/remove", timeout=600)
