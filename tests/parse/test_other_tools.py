"""Markdown written for Obsidian, Homebrewery, Pandoc and site generators."""

import pytest

from generator import limits
from generator.aids.blocks import views
from generator.model.links import Place
from generator.model.pages import Group, Heading, Prose, Table, walk
from generator.model.text import Slot
from generator.parse.dice import parse_dice
from tests.parse.reading import faults, plain_text, printed, report_on, table

MAP = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>'
BREW = "\\page\n"


def outline(blocks):
    """Each block as its words or its kind, and each group as its tag, its title and what it holds."""

    def one(block):
        if isinstance(block, Group):
            return (block.tag, block.title.plain, *outline(block.blocks))
        if isinstance(block, Heading):
            return f"{'#' * block.level} {block.text.plain}"
        return "table" if isinstance(block, Table) else block.text.plain or block.kind

    return [one(block) for block in blocks]


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("==Mind *it*== if a == b", "<mark>Mind <em>it</em></mark> if a == b"),
        ("9^th^ H~2~O, ~5 or ~6", "9<sup>th</sup> H<sub>2</sub>O, ~5 or ~6"),
        ("[a]{.mark} [b]{#id .other} {monster} {{first name}}", "<mark>a</mark> b {monster} {{first name}}"),
        ("a {{color:red b **c**}}", "a b <strong>c</strong>"),
        ("A **f****lame s****trike**, f****ed", "A <strong>flame strike</strong>, f****ed"),
        ("**Range: **30 **Cost:**2", "<strong>Range:</strong> 30 <strong>Cost:</strong>2"),
        ("HD 2** or 3**", "HD 2** or 3**"),
        ("Level:: 3\nRange:: far", "<strong>Level:</strong> 3<br>\n<strong>Range:</strong> far"),
        ("std::vector", "std::vector"),
        ("Torch\n: Gives light.", "<strong>Torch</strong><br>\nGives light."),
        ("a^[b]", "a (b)"),
        ("`$a^2$` is $a^2$", "<code>$a^2$</code> is a<sup>2</sup>"),
        (r"$3 \times \text{level}^2$, $1\frac{1}{2}$", '3 × level<sup>2</sup>, <span class="mixed">1 1/2</span>'),
        (r"$$\frac{L+1}{2}x \ge 4$$", "((L+1)/2)x ≥ 4"),
        (r"$5 = a pie, $10 = two; $\sum x$", r"$5 = a pie, $10 = two; $\sum x$"),
        ("[hp:: 5] and (ac:: 3)`INPUT[number:hp]`{{ site.time }}", "<strong>hp:</strong> 5 and 3"),
        ("H^^2^^O is ^^wet^^", "H<sub>2</sub>O is <u>wet</u>"),
        (":material-dice-6:{ .lg } Roll at 3:1-2", 'Roll at 3:<span class="whole">1-2</span>'),
        ("The GM\n\n*[GM]: Game master", "The GM"),
        ("{{pageNumber}}\n\\column\n[foe]: Bog King\n\n$[foe] and $[pet](Rex), $[pet]", "Bog King and Rex, Rex"),
        ("`dice: d6|nodice`", '<span class="dice" data-dice="1d6">d6</span>'),
        ("---\nlevel: 3\n---\n{% raw %}Level {{ page.level }}{% endraw %}", "Level 3"),
        ("[a]({{ site.baseurl }}{% link page.md %})", '<a href="page.md#">a</a>'),
        ("![[m.svg|300]]", '<img src="m.svg#" alt="" style="width:300px">'),
        ("![Map|300x200](m.svg)", '<img src="m.svg#" alt="Map" style="width:300px">'),
        ("![Map](m.svg){#fig-map width=40%}", '<img src="m.svg#" alt="Map" style="width:40%">'),
        ('![Map](m.svg){:height="9%" width="50%"}', '<img src="m.svg#" alt="Map" style="width:50%">'),
        ("![Map](m.svg) {position:absolute,width:6cm}", '<img src="m.svg#" alt="Map" style="width:6cm">'),
        ('<img src="m.svg" height="40">', '<img src="m.svg#" alt="" style="height:40px">'),
        ('<img src="m.svg" width="1px;background:url(x)">', '<img src="m.svg#" alt="">'),
        ("- [x] Oil", '<span class="task done"></span>Oil'),
    ],
)
def test_inline_markup(tmp_path, markdown, html):
    report = report_on(tmp_path, {"page.md": markdown, "m.svg": MAP})
    assert (printed(report.kit).strip(), faults(report)) == (f"<p>{html}</p>", [])


@pytest.mark.parametrize(
    ("markdown", "blocks"),
    [
        ("{{note\n##### Tip\nRope.\n}}", [("aside", "Tip", "Rope.")]),
        ('::: {.callout-tip title="Tip"}\nRope.\n:::', [("aside", "Tip", "Rope.")]),
        (":::tip Tip\nRope.\n:::", [("aside", "Tip", "Rope.")]),
        ('!!! note "Tip"\n\n    Rope.\n\nAfter.', [("aside", "Tip", "Rope."), "After."]),
        ("```ad-note\ntitle: Tip\nRope.\n```", [("aside", "Tip", "Rope.")]),
        ('{% hint style="info" %}\nRope.\n{% endhint %}', [("aside", "", "Rope.")]),
        ("::: {.callout-note}\n## Light\nA spell.\n:::", ["## Light", "A spell."]),
        ('```admonish tip title="Fuel"\n*Rope.*\n```', [("aside", "Fuel", "Rope.")]),
        ("Before.\n\n{: .note }\nRope.\n\nAfter.", ["Before.", ("aside", "Note", "Rope."), "After."]),
        ("Rope.\n{: .warning }\n\nBig.\n{: .fs-6 }", [("aside", "Warning", "Rope."), "Big."]),
        ("{: .note-title }\n> Death\n>\n> Rope.", [("aside", "Death", "Rope.")]),
        ("# A\n## Table of contents\n{: .no_toc }\n\n1. TOC\n{:toc}\n\nWords.", ["# A", "Words."]),
        ("<details>\n<summary>\nTable of contents\n</summary>\n{: .text-delta }\n- TOC\n{:toc}\n</details>", []),
        ("- Rope\n\n[TOC]", [("ul", "", ("li", "", "Rope"))]),
        ("/// note | Tip\nRope.\n///", [("aside", "Tip", "Rope.")]),
        ('{% tabs %}\n{% tab title="Elf" %}\nTall.\n{% endtab %}\n{% endtabs %}', ["Elf", "Tall."]),
        ("{{note\nNever closed.", ["Never closed."]),
        (
            "{{wide\n## Map\nWords.\n}}\n\\column\n:\n{{pageNumber,auto}}",
            ["## Map", ("wide", "", "Words."), "column-break"],
        ),
        ("<div class='wide'>\nWords.\n</div>\n\n\\newpage", [("wide", "", "Words."), "page-break"]),
        ("{{monster,frame\n## Rat\n**AC** :: 9\n### Acts\n}}", ["## Rat", ("statblock", "", "AC 9", "### Acts")]),
        ("___\n___\n> ## Rat\n> Small.", ["## Rat", ("wide", "", ("statblock", "", "Small."))]),
        ("```metadata\ntitle: A\n```\n```css\np {}\n```\n{{toc,wide\n- a\n}}\nWords.", ["Words."]),
        ("```dataview\nLIST\n```\n1. TOC\n{:toc}\n\n```python\nx = 1\n```", ["x = 1"]),
        (
            "# Beasts\n```statblock\nname: Rat\nsize: Tiny\nac: 9\nhp: 2\nhit_dice: 1d4\nlayout: x\nsaves:\n- dex: 2\n"
            "stats: [1, 2, 3, 4, 5, 6]\nactions:\n- name: Bite\n  desc: Hurts.\n```",
            [
                "# Beasts",
                "## Rat",
                (
                    "statblock",
                    "",
                    "Tiny",
                    "AC: 9",
                    "HP: 2 (1d4)",
                    "Saves: Dex +2",
                    "table",
                    "###### Actions",
                    "Bite. Hurts.",
                ),
            ],
        ),
        (
            "---\nname: Rat\nac: 9\ntags: x\n---\n# Rat\n```statblock\nmonster: Rat\n```",
            ["# Rat", ("statblock", "", "AC: 9")],
        ),
        ("---\nname: Rat\nac: 9\nstatblock: true\n---\n# Rat", ["# Rat", ("statblock", "", "AC: 9")]),
    ],
)
def test_blocks(tmp_path, markdown, blocks):
    report = report_on(tmp_path, markdown)
    assert (outline(report.kit.pages[0].blocks), faults(report)) == (blocks, [])


def test_a_picture_on_its_own_line_is_not_in_the_words_below_it(tmp_path):
    report = report_on(tmp_path, {"page.md": "![[m.svg]]\nWords.\n\n![[m.svg]] Beside.", "m.svg": MAP})
    assert outline(report.kit.pages[0].blocks) == ["paragraph", "Words.", "Beside."]


def test_a_brews_column_widths_are_no_row_of_its_table(tmp_path):
    [grid] = report_on(tmp_path, "| Item | Cost |\n|:-70%-|-30%-:|\n| Oil | -5% |").kit.pages[0].blocks
    assert [[cell.plain for cell in row.cells] for row in (grid.header, *grid.rows)] == [
        ["Item", "Cost"],
        ["Oil", "-5%"],
    ]


def test_a_stat_block_that_is_not_yaml_is_kept_and_reported(tmp_path):
    report = report_on(tmp_path, "Text\n\n```statblock\nname: a: b\n```")
    assert (plain_text(printed(report.kit)), faults(report)) == ("Text name: a: b", [("page.md", 3, "statblock")])


def test_yaml_aliases_cannot_multiply(tmp_path):
    tiers = "".join(f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 50)}]\n" for n in range(9))
    assert len(printed(report_on(tmp_path, f"```statblock\nk0: &k0 word\n{tiers}```").kit)) < 50_000


@pytest.mark.parametrize(
    "markdown",
    [
        "| d2 | Occupant ||\n| | Who | Lock |\n|---|---|---|\n| 1 | Thief | Iron |\n| 2 | Monk | ^|",
        "<table><tr><th>d2<th>Who<th>Lock<tr><td>1<td>Thief<td rowspan=2>Iron<tr><td>2<td>Monk</table>",
        "+--+-----+----+\n|d2|Who  |Lock|\n+==+=====+====+\n|1 |Thief|Iron|\n"
        "+--+-----+----+\n|2 |     |Iron|\n|  |Monk |    |\n"
        "+--+-----+----+",
        "+----+-----+----+\n|d2  |Who  |Lock|\n+====+=====+====+\n|1   |Thief|Iron|\n"
        "+----+-----+    |\n|2   |Monk |    |\n+----+-----+----+",
    ],
)
def test_every_row_of_a_table_with_merged_cells_is_whole(tmp_path, markdown):
    (found,) = report_on(tmp_path, markdown).kit.tables.values()
    assert [[cell.plain for cell in row.cells] for row in found.rows] == [["Thief", "Iron"], ["Monk", "Iron"]]


def test_homebrewery_joins_words_before_a_caret_to_the_cell_above(tmp_path):
    rows = "| Hit | Slots ||\n| Die ^| 1st | 2nd |\n|--|--|--|\n| a | b ||\n| c ^| d ^||\n| e | f ^| x^2^ |"
    table = report_on(tmp_path, BREW + rows).kit.pages[0].blocks[-1]
    assert [cell.plain for cell in table.header.cells] == ["Hit Die", "Slots", ""]
    assert [(row.is_heading, row.joined) for row in table.rows] == [
        (True, (0,)),
        *[(False, j) for j in ((), (0, 1, 2), ())],
    ]
    assert [[cell.plain for cell in row.cells[:2]] for row in table.rows[1::2]] == [["a c", "b d"], ["e", "f"]]


def test_a_doubled_pipe_spans_only_where_the_table_shows_that_it_means_to(tmp_path):
    rows = "| a | b | c |\n|--|--|--|\n| wide || x |"
    assert [report_on(tmp_path, text).kit.pages[0].blocks[-1].rows[0].spans for text in (rows, BREW + rows)] == [
        (),
        (2, 0, 1),
    ]


SHARED = (
    "# Shared\n## Leeches\nThey cling.\n### Cure\nSalt.\n## Gnats\nFog blinds. ^fog\n\n- Rain\n- Hail ^hail\n\n^sky\n\n"
    "> [!secret]\n> The mayor did it.\n\n^plot\n\n## Omens\n" + table("d2 | Omen", "1 | Crow", "2 | Owl")
)


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("![[Shared#Leeches]]", "Leeches They cling. Cure Salt."),
        ("Before\n![](Shared.md#cure)\nafter", "Before Cure Salt. after"),
        ("![[Shared#^fog]]", "Fog blinds."),
        ("![[Shared#^hail]]", "Hail"),
        ("![[Shared#^sky]]", "Rain Hail"),
        ("Note: ![[Shared#^fog]] Beware.", "Note: Fog blinds. Beware."),
        ("![[Shared#Omens]]\n\n![[Shared#Omens]]", "Omens d2 Omen 1 Crow 2 Owl Omens d2 Omen 1 Crow 2 Owl"),
        ("![[Shared#^plot]] and ![[Hidden#Killer]]\n\n![[Hidden]]", "and"),
    ],
)
def test_an_embed_shows_what_it_names_and_never_what_is_hidden(tmp_path, markdown, words):
    hidden = "---\nprivate: true\n---\n# Killer\nThe cook."
    kit = report_on(tmp_path, {"a.md": markdown, "Shared.md": SHARED, "Hidden.md": hidden}).kit
    page = kit.links.pages["a.md"]
    assert plain_text(printed(kit, [page])) == words
    anchors = [view.anchor for view in views(kit, "a.md", page.blocks) if not isinstance(view, Prose) and view.anchor]
    assert len(anchors) == len(set(anchors)) and len(kit.tables) == 1


def test_an_embed_in_a_cell_is_part_of_the_result(tmp_path):
    kit = report_on(tmp_path, {"a.md": table("d2 | Sky", "1 | ![[Shared#^fog]]", "2 | Sun"), "Shared.md": SHARED}).kit
    assert [row.title for row in kit.table_names.find("a").rows] == ["Fog blinds.", "Sun"]


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({"a.md": "A\n\n![[b]]", "b.md": "![[a]]"}, [("a.md", 3, "embed-loop"), ("b.md", 1, "embed-loop")]),
        ({"a.md": "See ![[a#^x]] here. ^x"}, [("a.md", 1, "embed-loop")]),
        ({f"{n}.md": f"![[{n + 1}]]" for n in range(11)} | {"11.md": "End"}, [("0.md", 1, "limit")]),
    ],
)
def test_embeds_without_end_are_refused(tmp_path, files, found):
    assert sorted(faults(report_on(tmp_path, files))) == found


def test_embeds_that_multiply_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EMBEDDED_LETTERS", 50_000)
    files = {f"{n}.md": f"![[{n + 1}]]\n\n" * 9 for n in range(9)} | {"9.md": "End"}
    assert faults(report_on(tmp_path, files)) == [("0.md", 1, "limit")]


@pytest.mark.parametrize(
    ("call", "words", "fields"),
    [
        ("dice: [[Shared#Omens]]", "Omens", {}),
        ("dice: 3d[[Shared^fog]]|nodice", "3 × Gnats", {"count": 3}),
        ("dice: 1d4+1[[Shared#Omens]]|Omen", "d4+1 × Omens (Omen)", {"count": parse_dice("1d4+1")}),
        ("dice+: [sign](Shared.md#omens)|xy|lookup=2d6", "sign (2d6)", {"any_cell": True, "lookup": parse_dice("2d6")}),
    ],
)
def test_dice_roller_calls(tmp_path, call, words, fields):
    kit = report_on(tmp_path, {"a.md": f"`{call}`", "Shared.md": SHARED}).kit
    (slot,) = kit.links.pages["a.md"].blocks[0].text.find(Slot)
    assert (slot.words, {name: getattr(slot, name) for name in fields}) == (words, fields)


def test_the_root_of_a_site_is_its_index_before_its_readme(tmp_path):
    kit = report_on(tmp_path, {"a.md": "[a](/#two)", "index.md": "# One\n## Two", "README.md": "Text"}).kit
    assert kit.links.resolve(kit.links.pages["a.md"].links[0].target) == Place("index.md", "two")


def test_lists_go_as_deep_as_the_refusal_says(tmp_path):
    def nested(depth):
        return report_on(tmp_path, "".join(f"{'  ' * level}- item\n" for level in range(depth)))

    assert sum(isinstance(block, Prose) for block in walk(nested(20).kit.pages[0].blocks)) == 20
    (problem,) = nested(21).problems
    assert (problem.line, "lists are nested more than 20 deep" in problem.message) == (21, True)


def test_a_captions_attributes_and_a_tag_with_no_space_between_attributes_are_not_words(tmp_path):
    grid = "| a | b |\n|-|-|\n| c | d |\n\n"
    text = f'{grid}: {{tbl-colwidths="[25,75]"}}\n\n{grid}: Loot {{#tbl-loot}}\n\nCon <input max="9"type="number"> 10'
    first, second, line = report_on(tmp_path, text).kit.pages[0].blocks
    assert (first.caption.plain, second.caption.plain, line.text.plain.split()) == ("", "Loot", ["Con", "10"])


def test_bold_that_starts_before_its_space_is_bold_but_footnote_stars_stay(tmp_path):
    lines = report_on(tmp_path, "The** Crew** figure.\n\nHit Dice 3** to 7**").kit.pages[0].blocks
    assert [line.text.plain for line in lines] == ["The Crew figure.", "Hit Dice 3** to 7**"]
