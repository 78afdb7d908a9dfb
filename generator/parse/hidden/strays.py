"""Settings under a near name or in a near place. They are not read, so what they call private would be published."""

import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import webencodings

from generator import limits
from generator.model.problems import Problem
from generator.parse.files import SETTINGS_FILE, Source, is_covered
from generator.parse.patterns import regex

_NEAR_NAME = regex(
    r"[._]?(?:kits?|rollpress)(?:[ _(-].*)?(?:[.,](?:to?ml|tmol|tolm|tom|txt|ya?ml|ini|cfg|conf|json).*)?"
    r"|.*\.toml(?:\.txt)?|(?:config|settings|mkdocs|_quarto|_metadata)\.ya?ml",
    re.I,
)
_PRIVATE = regex(  # Quarto and MkDocs list their drafts.
    r"""^[ \t{]*["']?(?:private|drafts?|draft_docs)["']?\s*[=:]\s*(\[[^\]]*|(?:\s*- .*)+|\|(?:\n+ .*)+|.*)""",
    re.I | re.M,
)
_FOR_A_FOLDER = (SETTINGS_FILE, "_metadata.yml")
_PATTERN = regex(r"""["'“‘]([^"'“”‘’\n]+)["'”’]|([^\s,\[\]"'“”‘’-][^\s,\]]*)""")


def stray_settings(source: Source, published: list[str]) -> list[Problem]:
    """An error for each such file that would keep one of the `published` files private."""
    problems = []
    published = [name for name in published if not _NEAR_NAME.fullmatch(posixpath.basename(name))]
    for path in possible_strays(source):
        text = ""
        with suppress(OSError), path.open("rb") as file:
            text = (
                webencodings.decode(file.read(limits.SETTINGS_BYTES), "utf-8")[0]
                .replace("\r\n", "\n")
                .replace("\r", "\n")
            )
        for setting in _PRIVATE.finditer(text):
            patterns = [quoted or bare for quoted, bare in _PATTERN.findall(setting[1])]
            is_for_folder = path.name in _FOR_A_FOLDER and path.is_relative_to(source.root)
            if is_for_folder and {"true", ".", path.parent.name}.intersection(patterns):
                patterns.append("*")
            exposed = next((name for name in published if _covers(source, path, patterns, name)), None)
            if exposed:
                problems.append(_problem(source, path, text.count("\n", 0, setting.start()) + 1, exposed))
    return problems


def possible_strays(source: Source) -> Iterator[Path]:
    for name, path in source.paths.items():
        if name != SETTINGS_FILE and _NEAR_NAME.fullmatch(posixpath.basename(name)):
            yield path
    for folder in (source.root, source.root.parent):
        with suppress(OSError):
            near = [folder / name for name in sorted(os.listdir(folder)) if _NEAR_NAME.fullmatch(name)]
            yield from (path for path in near if path.is_file() and path not in source.paths.values())
    yield from filter(os.path.isfile, (folder / SETTINGS_FILE for folder in source.root.parent.parents))


def _covers(source: Source, settings: Path, patterns: list[str], name: str) -> bool:
    """A pattern may start from the folder that it is in, or from a `content` or `docs` folder beside that."""
    path = source.root / name
    starts = [
        start
        for start in (settings.parent, settings.parent / "content", settings.parent / "docs")
        if path.is_relative_to(start)
    ]
    if settings.parent == source.root.parent:
        starts.append(source.root)
    names = [path.relative_to(start).as_posix() for start in starts]
    return any(is_covered(each, pattern) for pattern in patterns for each in names)


def _problem(source: Source, path: Path, line: int, exposed: str) -> Problem:
    message = f'these settings keep "{exposed}" private, but only {SETTINGS_FILE} in the source folder is read'
    if path.name.startswith(("mkdocs.", "_quarto.", "_metadata.")):
        hint = f'List it in {SETTINGS_FILE} too, as in private = ["{exposed}"].'
    elif path.name == SETTINGS_FILE and (source.single_file or not path.is_relative_to(source.root)):
        hint = "Move this file into the source folder, or name its own folder as SOURCE, or use --referee."
    else:
        hint = f'Put this "private" line in a file called exactly {SETTINGS_FILE}, at the top of the source folder.'
    return Problem(Path(os.path.relpath(path, source.root)).as_posix(), line, "private", message, hint)
