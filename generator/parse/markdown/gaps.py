"""The parser is not shown the lines that were hidden, so its line numbers must be put right."""

from markdown_it.token import Token

from generator.parse.markdown.pipe_table import RawRow


def renumber(tokens: list[Token], numbers: list[int]) -> None:
    """`numbers` has the file's own number for each line that was parsed."""
    numbers = [*numbers, numbers[-1] + 1]  # A block ends on the line after it.

    def renumbered(row: RawRow) -> RawRow:
        line, cells, spans = row
        return numbers[line - 1], cells, spans

    for token in tokens:
        if token.map:
            token.map = [numbers[index] - 1 for index in token.map]
        if token.type == "grid":
            token.meta["header"] = token.meta["header"] and renumbered(token.meta["header"])
            token.meta["rows"] = [renumbered(row) for row in token.meta["rows"]]
