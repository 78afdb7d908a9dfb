"""Brings the catalogues in line with the source: `python -m generator.words.extract`."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from generator.resources import PACKAGE, TEMPLATES
from generator.words.catalogue import ALL_MESSAGES, FOLDER, as_forms, is_translated, read_catalogue, shipped_languages
from generator.words.language import Forms

_PYTHON_CALLS = ("say", "worded", "message")


def extract() -> Catalog:
    catalogue = Catalog()
    files = [*sorted(PACKAGE.rglob("*.py")), *sorted(TEMPLATES.rglob("*"))]
    for path in files:
        place = path.relative_to(PACKAGE.parent if path.suffix == ".py" else TEMPLATES.parent).as_posix()
        for forms in _messages_in(path):
            catalogue.add(forms if len(forms) > 1 else forms[0], locations=[(place, 0)])
    for entry in catalogue:
        entry.flags.clear()  # Babel takes "100% size" for a format.
    return catalogue


def _messages_in(path: Path) -> Iterator[Forms]:
    if path.suffix == ".py":
        yield from _python_messages(path)
    elif path.suffix == ".js":
        found = extract_from_file(
            "javascript", path, {"t": None, "tn": (1, 2)}, options={"parse_template_string": True}
        )
        yield from (as_forms(each[1]) for each in found)
    elif path.suffix in (".html", ".css"):
        keywords = {"_": None, "ngettext": (1, 2)}
        found = extract_from_file("jinja2.ext:babel_extract", path, keywords, options={"silent": "false"})
        yield from (as_forms(each[1]) for each in found)


def _python_messages(path: Path) -> Iterator[Forms]:
    """Babel's own extractor cannot tell `say("one", "many")` from `say("one", name="word")`."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _PYTHON_CALLS:
            written = [each.value for each in node.args if isinstance(each, ast.Constant)]
            if written and len(written) == len(node.args):
                yield tuple(map(str, written))
            elif node.args and isinstance(choice := node.args[0], ast.IfExp):
                yield from (
                    (str(each.value),) for each in (choice.body, choice.orelse) if isinstance(each, ast.Constant)
                )


def write_catalogue(name: str, catalogue: Catalog) -> None:
    with (FOLDER / name).open("wb") as file:
        write_po(file, catalogue, width=120, sort_output=True, ignore_obsolete=True, no_location=name != ALL_MESSAGES,
                 omit_header=name == ALL_MESSAGES, include_lineno=False)  # fmt: skip


def main() -> None:
    messages = extract()
    write_catalogue(ALL_MESSAGES, messages)
    for code in shipped_languages():
        catalogue = read_catalogue(f"{code}.po")
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        write_catalogue(f"{code}.po", catalogue)
        missing = sum(not is_translated(entry) for entry in catalogue if entry.id)
        sys.stdout.write(f"{code}: {missing} of {len(catalogue)} messages need a translation\n")


if __name__ == "__main__":
    main()
