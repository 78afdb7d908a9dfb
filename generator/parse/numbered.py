"""A text that has had lines taken out, and remembers which line of its file each line was."""

from typing import NamedTuple

GAP = "\0"  # Stands for a line that was taken out. A blank line would end a table, and no file can hold a NUL.


class NumberedText(NamedTuple):
    text: str
    numbers: list[int]  # For each line, its number in the file.

    @staticmethod
    def of(text: str) -> "NumberedText":
        """Reads a file's text, or what `with_gaps` wrote."""
        if GAP not in text:
            return NumberedText(text, list(range(1, text.count("\n") + 2)))
        kept = {number: line for number, line in enumerate(text.split("\n"), 1) if line != GAP} or {1: ""}
        return NumberedText("\n".join(kept.values()), list(kept))

    def with_gaps(self) -> str:
        """The text with each line on its own number again."""
        lines = dict(zip(self.numbers, self.text.split("\n"), strict=True))
        return "\n".join(lines.get(number, GAP) for number in range(1, self.numbers[-1] + 1))

    def line_at(self, position: int) -> int:
        return self.numbers[self.text.count("\n", 0, position)]
