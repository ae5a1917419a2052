"""The baseline, which is the quickest thing that a writer has without us: script.py FOLDER [OLD NEW]"""

import sys
from collections import Counter
from pathlib import Path

import frontmatter

folder, *renaming = sys.argv[1:]
counts = Counter()
for file in Path(folder).rglob("*"):
    if file.suffix in (".md", ".markdown"):
        post = frontmatter.load(file)
        tags = post.get("tags") or []
        if isinstance(tags, str):
            tags = tags.split()  # As Jekyll reads it.
        counts.update(map(str, tags))
        if renaming and renaming[0] in tags:
            post["tags"] = [renaming[1] if tag == renaming[0] else tag for tag in tags]
            file.write_text(frontmatter.dumps(post))
print(len(counts))
