"""A text that knows, through any edits, which line of the post each of its lines came from."""

from collections.abc import Iterable

from webapp.content.portable.edits import Edit, edited


class Traced:
    def __init__(self, text: str) -> None:
        self.text = text
        self._lines = list(range(1, text.count("\n") + 2))

    def edit(self, changes: Iterable[Edit]) -> None:
        edits = list(changes)
        old, lines = self._lines, self._lines[:1]
        position = line = 0
        for start, end, text in edits:
            first = line + self.text.count("\n", position, start)
            last = first + self.text.count("\n", start, end)
            lines += old[line + 1 : first + 1]
            # What follows the edit goes on its last line, so the lines are counted back from there.
            lines += [old[max(first, last - back)] for back in reversed(range(text.count("\n")))]
            position, line = end, last
        self._lines = lines + old[line + 1 :]
        self.text = edited(self.text, edits)

    def source_line(self, line: int) -> int:
        """Return the post's line for one of this text. Both count from 1."""
        return self._lines[min(line, len(self._lines)) - 1]
