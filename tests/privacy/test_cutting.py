"""Comments and secrets, typed in every way that we know of."""

import pytest

from generator.parse.hidden.cut import cut_hidden
from generator.parse.numbered import NumberedText
from tests.parse.reading import faults, report_on, table

INLINE = [
    "%% SECRET %%",
    "%%SECRET%%%%SECRET%%",
    "%%% SECRET %%%",
    "%% SECRET\n\n# SECRET\n\n- SECRET %%",
    "%% type `%%` SECRET %%",
    "%% ` SECRET %%",
    "%% <!-- SECRET %%",
    "%% " + "SECRET " * 20_000 + "%%",
    "<!-- SECRET\n\n```\nSECRET -->",
    "<!--SECRET--!>",
    "<!--> SECRET -->",
    "<!— SECRET —>",
    "<!-- SECRET <!-- SECRET --> SECRET -->",
    "<!-- 50%% SECRET -->",
    "<!-- roll: the\nSECRET -->",
    "{% comment %}SECRET{% endcomment %}",
    "{/* SECRET */}",
    "<script>\n\nSECRET</SCRIPT>",
    '<span class="secret">SECRET</span>',
    "<SPAN CLASS='big Secret'>SECRET <span>SECRET</span> SECRET</SPAN>",
    "<span class=secret>SECRET `</span>` SECRET</span>",
    "<span class=“secret”>SECRET</span>",
    '<span title="a > b"\n  class = "secret">SECRET</span>',
    '<b hidden="">SECRET <!-- </b> --> SECRET</b>',
    '<i style="color: red; display: none">SECRET</i>',
    '<img hidden src="SECRET.png">',
    "<secret>SECRET</secret>",
    "[SECRET [1] SECRET]{.content-hidden}",
    "[SECRET](SECRET.md){: .secret}",
    "![SECRET](SECRET.png){.hidden}",
    "**SECRET**{.secret}",
    "{{secret,color:red SECRET {{b SECRET}} SECRET}}",
    "{{< secret >}}SECRET{{< /secret >}}",
    "{::comment}SECRET{:/}",
    "{# SECRET #}",
    "{>> SECRET <<}",
    "<!-- Search: DC 15 finds SECRET. -->",
    "<!-- search: a good look under the bed finds SECRET -->",
    '[SECRET]{class="secret"}',
    "[SECRET]{hidden}",
    "<span class=secert>SECRET</span>",
]
BLOCKS = [
    "> [!secret]\n> SECRET",
    ">[!SeCreT]- SECRET\n>\n> SECRET\nSECRET",
    "> [!secret|wide] SECRET\n> > [!note]\n> > SECRET\n> ```\n> SECRET\n> ```",
    "> [! Secrets ]\n> | d2 | SECRET |\n> |-|-|\n> | 1-2 | SECRET |",
    "> [!secert]\n> SECRET",
    "> ![secret]\n> SECRET",
    "> [secret]\n> SECRET",
    "> **[!secret]** SECRET",
    "> [!gm-only]\n> SECRET",
    "> [!secret]\n- SECRET\n- SECRET",
    "> [!secret]\n> SECRET\n%% a note %%\n> SECRET",
    "[!secret] SECRET\nSECRET",
    '<section class="secret" id="secret-x">\n\n## SECRET\n\n<section>SECRET</section>\n\nSECRET\n\n</section>',
    "<div hidden>\nSECRET\n</div>",
    '<details class="secret"><summary>SECRET</summary>SECRET</details>',
    '::: {.content-hidden when-format="pdf"}\nSECRET\n\n::: note\nSECRET\n:::\n\nSECRET\n:::',
    "::::secret SECRET\n```\n:::\n```\nSECRET\n::::",
    '::: {class="secret"}\nSECRET\n:::',
    '!!! secret "SECRET"\n\n    SECRET\n\n    SECRET',
    "```ad-secret\nSECRET\n```",
    "SECRET\nSECRET\n{: .secret }",
    "{: .secret }\nSECRET",
    "{{note,secret\nSECRET\n\nSECRET\n}}",
    "[//]: # (SECRET)",
    "[note]: # (SECRET\nSECRET)",
    '{% hint style="secret" %}\nSECRET\n{% hint style="info" %}\nSECRET\n{% endhint %}\nSECRET\n{% endhint %}',
    "{{% notice secret %}}\nSECRET\n{{% /notice %}}",
    "/// details | SECRET\n    type: secret\n\nSECRET\n///",
    '!!! note secret "SECRET"\n    SECRET',
    "!!! secert\n\nSECRET",
    "~~~ad-secret\nSECRET\n~~~",
    "```text {.secret}\nSECRET\n```",
    ":::{admonition} SECRET\n:class: secret\nSECRET\n:::",
    '::: {.content-visible when-profile="gm"}\nSECRET\n:::',
    "```statblock\nname: SECRET\nprivate: true\n```",
    "> \\[!secret\\]\n> SECRET",
    "> [!secret\n> SECRET",
    "> [!note|secret]\n> SECRET",
    "> [!gm]\n> SECRET",
    "> [!secret]\n\n> SECRET",
    "```\nSECRET\n\nSECRET\n```\n{: .secret}",
    "| d2 | a |\n|-|-|\n| 1-2 | SECRET |\n\n: SECRET {.secret}",
    "%% [^Plot] %%\n\n[^plot]: SECRET",
    "%% [^x] %%\n\n[^x]: SECRET[^y]\n\n    SECRET\n\n[^y]: SECRET",
    "> [!secret]\n> SECRET[^x]\n\n[^x]: SECRET",
]


def for_players(text):
    cut = cut_hidden("a.md", text)
    assert not cut.problems
    return NumberedText.of(cut.for_players).text


@pytest.mark.parametrize("hidden", INLINE, ids=lambda text: text[:40])
def test_what_is_hidden_in_a_line_leaves_the_line_whole(hidden):
    for place in ("One {}two", "# One {}two", "- One {}two\n- three", "> One {}two", "| a |\n|-|\n| One {}two |"):
        assert for_players(place.format(hidden + " ")) == place.format("")


@pytest.mark.parametrize("hidden", BLOCKS + INLINE, ids=lambda text: text[:40])
def test_a_hidden_block_leaves_its_neighbours(hidden):
    assert for_players(f"One\n\n{hidden}\n\nTwo\n").split() == ["One", "Two"]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("> One\n> > [!secret]\n> > SECRET\n>\n> Two", "> One\n>\n> Two"),
        ("- One\n  > [!secret] SECRET\n- Two", "- One\n- Two"),
        ("- One\n- SECRET {.secret}\n  - SECRET\n- Two", "- One\n- Two"),
        ("# One\n## SECRET {.secret}\nSECRET\n### SECRET\n## Two", "# One\n## Two"),
        ("| 1 | One [!secret] SECRET | Two |", "| 1 | One | Two |"),
        ('<tr><td class="secret">SECRET</td><td>One</td></tr>', "<tr><td></td><td>One</td></tr>"),
        ("|1|One [!secret] SECRET|Two|", "|1|One |Two|"),
        ("|a|SECRET {.secret}|c|\n|-|-|-|\n|1|SECRET [[a|b]]|3|\n\nb|c", "|a|c|\n|-|-|\n|1|3|\n\nb|c"),
        ("|a| Truth (GM only) |c|\n|-|-|-|\n|1|SECRET|3|", "|a|c|\n|-|-|\n|1|3|"),
        ("| d2 | a | **DM-only** |\n|-|-|-|\n| 1 | b | SECRET |", "| d2 | a |\n|-|-|\n| 1 | b |"),
        ('One <span class="gm">SECRET</span> Two', "One Two"),
        ("## [!secret] SECRET\n\nSECRET\n## Two", "## Two"),
        ("## A {- .secret}\n- SECRET\n---\n::: note\n## SECRET\n:::\nSECRET\n## Two", "## Two"),
        ("- One\n\n    !!! secret\n        SECRET\n- Two", "- One\n\n- Two"),
        ("---\nnpc:\n  secret: |\n    SECRET\n  ac: 3\ngm_notes: SECRET\n---\n", "---\nnpc:\n  ac: 3\n---\n"),
        ("```\nOne %% SECRET %%\n```ad-secret\nSECRET\n```\nTwo", "```\nOne\nTwo"),
        ("Don`t %% SECRET %% won`t", "Don`t won`t"),
        ("- a `\n- %% SECRET %% b `", "- a `\n- b `"),
        ("```\nnever closed %% SECRET %%", "```\nnever closed"),
        ("```ad-note\nOne %% SECRET %%\n```\n%% SECRET %%\n```\n%%\n```", "```ad-note\nOne\n```\n```\n%%\n```"),
        ("---\nsecret: SECRET\nGM only:\n  - SECRET\nac: 3\n---\nOne", "---\nac: 3\n---\nOne"),
        ("```statblock\nname: One\nsecret: SECRET\n```", "```statblock\nname: One\n```"),
        ("One[^x] %% [^x] %%\n\n[^x]: Two", "One[^x]\n\n[^x]: Two"),
    ],
)
def test_only_the_hidden_part_goes(text, left):
    assert for_players(text) == left


@pytest.mark.parametrize(
    "text",
    [
        "Type `%%`, ``<!-- ` `` or `<div hidden>`, or \\%% and \\<!--.",
        "A span `over\ntwo %% lines`.",
        "```mermaid\n%% a\n> [!secret]\n```",
        "> ~~~\n> <!--\n> ~~~",
        "- ```\n  %%\n  ```",
        "<!-- roll: each column -->",
        "<!-- search: starving, day without food-->",
        "Roll d%% and then 1d%%.",
        'An innkeeper with {secret}.\n\n::: note A secret\nOne\n:::\n\n!!! note "secret"\n    Two',
        '<div class="secure">a</div>\n\n| d2 | Secret |\n|-|-|\n| 1-2 | a |',
        "The <secret> of the <hidden thing>, a [secret](door.md), [[secret]] and [secret] door.",
        '<p aria-hidden="true" class="not-secret" title="hidden">a</p><input type="hidden">',
        "| d2 | a |\n|-|-|\n| 1-2 | The GM only nods |\n\nFor the GM only\n---",
        "> [!note] A secret\n> Doors are hidden.",
    ],
)
def test_code_and_look_alikes_stay(text):
    assert for_players(text) == text


@pytest.mark.parametrize("opening", ["%%", "<!--", "<!-- a <!-- b -->", "<div hidden>", "::: secret", "```secret"])
def test_what_is_never_closed_is_an_error(tmp_path, opening):
    report = report_on(tmp_path, f"One\n\n{opening}\nSECRET\n")
    assert [(p.line, p.code, p.severity) for p in report.problems] == [(3, "unclosed", "error")]
    assert "SECRET" not in repr(report.kit)


def test_a_table_goes_on_past_a_hidden_row_and_lines_keep_their_numbers(tmp_path):
    text = "A %% x\n\ny %% b\n\n" + table("d4 | Hat", "1 | Cap", "2 | [[Hood]] %% SECRET %%", "3-4 | Helm")
    report = report_on(tmp_path, text.replace("| 2 |", "<!--\n| 9 | SECRET |\n-->\n| 2 |"))
    (hats,) = report.kit.tables.values()
    assert [row.line for row in hats.rows] == [7, 11, 12]
    assert faults(report) == [("page.md", 11, "dead-link")]
    assert report.problems[0].source == "| 2 | [[Hood]] |"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ('d2,a\n1,"One, <i style=""display:none"">SECRET</i>"\n2,Two', 'd2,a\n1,"One,"\n2,Two'),
        ("d2,a\n1,One [!secret] SECRET\n2,Two", 'd2,a\n1,"One"\n2,Two'),
        ("d2;a;SECRET {.secret}\n1;One;SECRET", 'd2;a;""\n1;One;""'),
        ("d2,a,GM only\n1,One,SECRET", 'd2,a,""\n1,One,""'),
        ("[!secret]\nd2,a\n1,SECRET", '""\n"",""\n"",""'),
    ],
)
def test_a_secret_in_a_spreadsheet_keeps_to_its_cell_or_column(text, left):
    cut = cut_hidden("a.csv", text)
    assert cut.for_players == left
    assert cut.for_referee.count("SECRET") == text.count("SECRET")


def test_an_empty_comment_still_parts_two_lists(tmp_path):
    (page,) = report_on(tmp_path, "1. a\n2. b\n\n<!-- SECRET -->\n\n1. c\n").kit.pages
    assert [len(block.blocks) for block in page.blocks] == [2, 1]
