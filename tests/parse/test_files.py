"""Files as people save them."""

import json
import os
import unicodedata

import pytest

from generator import limits
from tests.parse.reading import faults, report_on, table
from tests.support import rollpress, write_files

PAGE = "# Café\n\n" + table("d4 | Crêpe", "1 - 3 | Sucrée", "4 | Salée")
SETTINGS = 'title = "Café noir"\n'


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("\ufeff" + text).encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
    ids=["bom", "utf-16", "utf-16-be", "crlf", "cr", "no-break spaces", "decomposed"],
)
def test_any_way_of_saving_gives_the_same_kit(tmp_path, saved):
    clean = report_on(tmp_path / "a", {"page.md": PAGE, "kit.toml": SETTINGS})
    report = report_on(tmp_path / "b", {"page.md": saved(PAGE), "kit.toml": saved(SETTINGS)})
    assert (report.kit, report.problems) == (clean.kit, ())
    assert (report.kit.settings.title, report.kit.tables["page.md#café"].rows[0].title) == ("Café noir", "Sucrée")


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16-le", 2)])
def test_an_unmarked_encoding_is_named_and_nothing_follows_from_it(tmp_path, encoding, line):
    report = report_on(
        tmp_path, {"old.md": f"Top\n{PAGE}".encode(encoding), "new.md": "Rolls in order: [Café](old.md)"}
    )
    assert faults(report) == [("old.md", line, "encoding")]
    assert "UTF-8" in report.problems[0].hint


def test_hidden_folders_are_skipped_and_any_markdown_ending_is_read(tmp_path):
    names = ["A.MD", "b.qmd", "c #1 [x]/d.markdown", ".obsidian/e.md", ".f.md", "node_modules/g.md", "h.txt"]
    assert [page.file for page in report_on(tmp_path, dict.fromkeys(names, "Text")).kit.pages] == names[:3]


def test_odd_paths_are_read_in_an_ascii_locale(tmp_path):
    files = {"Été 100%/cafe\u0301?.md": PAGE, "index.md": "[[café?]]"}
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    found = json.loads(rollpress("check", write_files(tmp_path / "jeu à", files), "--json", env=ascii_only).stdout)
    assert ([t["file"] for t in found["tables"]], found["problems"]) == (["Été 100%/café?.md"], [])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("x" * (limits.FILE_BYTES + 1), 1),
        ("Text\n\n" + "> " * 500 + "deep", 3),
        ("<b>" * 500 + "deep</b>", 1),
        (table("a | " * 101 + "b", "c | d"), 1),
        ("<table><tr><td colspan=99>a<td colspan=99>b</table>", 1),
        (table("999999d999999 | Hat", "1 | Cap"), 1),
        (table("d2 | Hat", "1 | Cap", "2 | 999999d999999 hats"), 4),
    ],
    ids=["size", "quotations", "tags", "columns", "spans", "header dice", "cell dice"],
)
def test_past_a_limit_is_an_error(tmp_path, text, line):
    assert [(p.line, p.code, p.severity) for p in report_on(tmp_path, text).problems] == [(line, "limit", "error")]
