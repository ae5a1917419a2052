"""Posts as text: headers, generators and Markdown. Plain Python, with no Flask, database or Redis."""
