"""Posts as text: front matter, generators and Markdown. Plain Python, with no Flask, database or Redis."""
