import os
import signal
import threading


class Lifeline:
    """Made before a fork, it ends the child's whole process group when the parent dies, however it dies."""

    def __init__(self) -> None:
        self._child_end, self._parent_end = os.pipe()

    def hold(self) -> None:
        """Call in the child, once it leads a group of its own."""
        os.close(self._parent_end)
        threading.Thread(target=self._watch, daemon=True).start()

    def cut(self) -> None:
        os.close(self._parent_end)
        os.close(self._child_end)

    def _watch(self) -> None:
        os.read(self._child_end, 1)
        os.killpg(0, signal.SIGKILL)
