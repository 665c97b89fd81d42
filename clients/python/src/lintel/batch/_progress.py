"""What a job prints, in the words of `lintel batch`."""

import re
import sys
from collections import Counter
from typing import Literal

_BAR_WIDTH = 40

Outcome = Literal["built", "unchanged", "failed"]


def say(line: str) -> None:
    print(_printable(line), flush=True)


def complain(kind: str, text: str) -> None:
    print(f"{kind}: {_printable(text)}", file=sys.stderr)


def _printable(text: str) -> str:
    """A name must not be able to drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f]", lambda match: f"\\x{ord(match[0]):02x}", text)


class Progress:
    """A bar on a terminal, and elsewhere a line for each scene that is built."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._has_bar = sys.stderr.isatty()
        self.counts: Counter[Outcome] = Counter()

    def __enter__(self) -> "Progress":
        self._draw_bar()
        return self

    def __exit__(self, *_: object) -> None:
        self._clear_bar()

    def count(self, outcome: Outcome, text: str) -> None:
        """`text` is the scene's output, or its failure."""
        self.counts[outcome] += 1
        if outcome == "failed":
            self._clear_bar()
            complain("warning", text)
        elif outcome == "built" and not self._has_bar:
            say(f"[{self.counts.total()}/{self._total}] {text}")
        self._draw_bar()

    def _draw_bar(self) -> None:
        if self._has_bar and self._total:
            done = self.counts.total()
            bar = "#" * (_BAR_WIDTH * done // self._total)
            sys.stderr.write(f"\r[{bar:{_BAR_WIDTH}}] {done}/{self._total}")
            sys.stderr.flush()

    def _clear_bar(self) -> None:
        if self._has_bar:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()
