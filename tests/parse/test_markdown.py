import pytest

from generator.aids.blocks import texts_in, views
from generator.model.links import Place
from generator.model.pages import Group
from generator.model.text import Slot
from tests.parse.reading import faults, plain_text, printed, report_on, table


def words(folder, text):
    return plain_text(printed(report_on(folder, text).kit))


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("Meet <monster> at <place name>.", "Meet <monster> at <place name>."),
        ("A <small> or <b>big</b> one.", "A <small> or big one."),
        (table("d4 | Hat", "1-2 | Cap | spare", "3-4 | a \\| b") + "Below.", "d4 Hat 1–2 Cap · spare 3–4 a | b Below."),
        ("| Land | DC |\n|---|---|\n| Fen | 8 | wet |\nBelow.", "Land DC Fen 8 wet Below."),
        ("<table><tr><td>In</td></tr>stray</table> after", "In stray after"),
        ("Before\n<!-- hidden\nstill --> after", "Before after"),
        ("Seen %%secret%% seen {: .class }\n\n\\page", "Seen seen"),
        ("---\nNot settings\n\n---\nText", "Not settings Text"),
        (
            "Roll 1d2:\n\n1. Crows\n\nThey circle.\n\n2. Frost\n\nAfter.",
            "Roll 1d2: d2 1 Crows They circle. 2 Frost After.",
        ),
        ("Sets like {-1, 0}", "Sets like {-1, 0}"),
    ],
)
def test_every_word_prints_in_order(tmp_path, markdown, expected):
    assert words(tmp_path, markdown) == expected


def test_a_huge_paragraph_keeps_its_words_and_lines(tmp_path):
    report = report_on(tmp_path, "**a** & `b`\n" * 900 + "[lost](nowhere.md)")
    assert printed(report.kit).count("<strong>a</strong> &amp; <code>b</code>") == 900
    assert faults(report) == [("page.md", 901, "dead-link")]


def test_lines_are_true_after_front_matter_and_in_html(tmp_path):
    text = "---\ntitle: Hats\n---\nText\n<table>\n<tr><th>d2<th>Hat\n<tr><td>1<td>Cap\n\n<tr><td>2<td>Fez\n</table>\n"
    kit = report_on(tmp_path, text + "\nRoll 1d2:\n1. Up\n2. Down\n").kit
    assert kit.pages[0].title == "Hats"
    assert [(t.line, [row.line for row in t.rows]) for t in kit.tables.values()] == [(5, [7, 9]), (13, [13, 14])]


def test_a_callout_is_an_aside_with_its_title(tmp_path):
    (aside,) = report_on(tmp_path, "> [!tip]- Mind the *ice*\n> It is thin.").kit.pages[0].blocks
    assert isinstance(aside, Group)
    assert (aside.tag, aside.title.plain, aside.blocks[0].text.plain) == ("aside", "Mind the ice", "It is thin.")


def test_dice_and_ranges_are_kept_whole(tmp_path):
    assert printed(report_on(tmp_path, "Take *d6+1* on 3-4, 1-in-6.").kit) == (
        '<p>Take <em><span class="dice" data-dice="1d6+1">d6+1</span></em> on <span class="whole">3-4</span>, '
        '<span class="whole">1-in-6</span>.</p>'
    )


@pytest.mark.parametrize(
    ("link", "place"),
    [
        ("[a](../lore/Old%20Gods.md#the-moon)", Place("lore/Old Gods.md", "the-moon")),
        ("[[old gods#The Moon|label]]", Place("lore/Old Gods.md", "the-moon")),
        ("[a](../lore/Old%20Gods.html#the-moon-1)", Place("lore/Old Gods.md", "the-moon-2")),
        ("[[Old Gods#own-id]]", Place("lore/Old Gods.md", "sun")),
        ("[[Old Gods#raw]]", Place("lore/Old Gods.md", "sun")),
        ("[a](/my-site/lore/)", Place("lore/index.md")),
        ("[a](../peer/)", Place("rules/peer.md")),
        ("[[peer]]", Place("rules/peer.md")),
        ("[a](../lore/cafe%CC%81.md)", Place("lore/café.md")),
    ],
)
def test_links_lead_where_their_tools_would_take_them(tmp_path, link, place):
    gods = '# The Moon\n# The Moon\n# Sun {#own-id}\nIt is <em id="raw">hot</em>.'
    others = dict.fromkeys(["lore/index.md", "lore/café.md", "rules/peer.md", "a/peer.md", "z/peer.md"], "Text")
    report = report_on(tmp_path, {"rules/start.md": link, "lore/Old Gods.md": gods, **others})
    (found,) = report.kit.links.pages["rules/start.md"].links
    assert (report.kit.links.resolve(found.target), report.problems) == (place, ())


def test_tables_are_named_by_what_is_nearest(tmp_path):
    rows = ("1-3 | a", "4 | b")
    text = "".join(
        [
            "# Year\n## Spring\n### Weather\n" + table("d4 | Result", *rows),
            "## Autumn\n### Weather\n" + table("d4 | Result", *rows),
            "## 3. Inns (d4)\n" + table("Roll | Name", *rows) + table("d4 | Keeper", *rows),
            table("d4 | Ale | Price", *rows) + "**Table 2: Brawls**\n\n" + table("d4 | Result", *rows),
            "Songs (d2):\n1. Sad\n2. Rude\n",
        ]
    )
    names = [found.name for found in report_on(tmp_path, text).kit.tables.values()]
    assert names == ["Spring: Weather", "Autumn: Weather", "Inns", "Keeper", "Inns: Ale", "Brawls", "Songs"]


def test_a_square_of_six_by_six_is_a_d66(tmp_path):
    rows = [" | ".join([str(tens), *(f"w{tens}x{ones}" for ones in range(1, 7))]) for tens in range(1, 7)]
    (found,) = report_on(tmp_path, table("d66 | 1 | 2 | 3 | 4 | 5 | 6", *rows)).kit.tables.values()
    assert (len(found.rows), found.row_for(25).title, found.broken) == (36, "w2x5", False)


def test_a_second_roll_keeps_its_numbers(tmp_path):
    text = table("d2 | d4 | Place", "1 | 1-3 | Farm", " | 4 | Mill", "2 | 1-2 | Cave", " | 3-4 | Pit")
    kit = report_on(tmp_path, text).kit
    outer, *inner = kit.tables.values()
    assert [slot.table for row in outer.rows for slot in row.cells[0].find(Slot)] == [found.ref for found in inner]
    assert [[row.title for row in found.rows] for found in inner] == [["Farm", "Mill"], ["Cave", "Pit"]]
    assert [text.plain for text in texts_in(views(kit, "page.md", kit.pages[0].blocks))][1:10] == [
        *("d2", "d4", "Place"),
        *("1", "1-3", "Farm"),
        *("", "4", "Mill"),
    ]


def test_rows_that_fit_one_die_under_a_modified_roll_of_another_are_ambiguous(tmp_path):
    text = "Roll 1d4 for size.\n\nAdd 2 to the roll at sea.\n\n" + table(
        "Roll | Fish", *(f"{n} | x" for n in range(1, 7))
    )
    report = report_on(tmp_path, text)
    assert faults(report) == [("page.md", 5, "ambiguous")] and not report.kit.tables
