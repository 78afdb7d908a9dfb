import pytest

from generator.aids.blocks import views
from generator.aids.stats import StatBlock, find_stats, take_subtitle
from generator.check.report import load
from tests.support import write_files


def read(tmp_path, markdown):
    kit = load(write_files(tmp_path, {"a.md": f"# Thing\n\n{markdown}\n"})).usable_kit()
    subtitle, body = take_subtitle(find_stats(views(kit, "a.md", kit.pages[0].blocks[1:])))
    stats = [f"{s.label}={s.value.plain}" for block in body if isinstance(block, StatBlock) for s in block.stats]
    return subtitle.plain, " | ".join(stats)


@pytest.mark.parametrize(
    ("markdown", "stats"),
    [
        (
            "**Guard** 15 (hide, shield)\n\n**Pace** 30 ft., swim 20 ft.",
            "Guard=15 (hide, shield) | Pace=30 ft., swim 20 ft.",
        ),
        ("**Reach:** Touch\n**Lasts**: one hour", "Reach=Touch | Lasts=one hour"),
        ("**AC** 13, **HP** 9, **ATK** 1 bite +2 (1d6)", "AC=13 | HP=9 | ATK=1 bite +2 (1d6)"),
        ("- **Cost:** 5 gp\n- **Weight:** 2 lb.", "Cost=5 gp | Weight=2 lb."),
        ("Reach: 30'\n\nNo. Appearing: 1d6", "Reach=30' | No. Appearing=1d6"),
        ("Reach: 30'\nLasts: 1 round/level", "Reach=30' | Lasts=1 round/level"),
        ("4 HP, 1 Armor, 8 STR, spear (d6, bulky), net", "HP=4 | Armor=1 | STR=8 | =spear (d6, bulky), net"),
        ("AC 7 [12], HD 1 (4hp), Att 1 × bite, XP 1,200", "AC=7 [12] | HD=1 (4hp) | Att=1 × bite | XP=1,200"),
        ("| | Newt |\n|-|-|\n| Guard: | 13 |\n| Nerve: | 7 |", "Guard=13 | Nerve=7"),
        ("| Guard: | 13 |\n|-|-|\n| Nerve: | 7 |", "Guard=13 | Nerve=7"),
        ("| MIG | WIT |\n|-|-|\n| 8 (-1) | 14 (+2) |", "MIG=8 (-1) | WIT=14 (+2)"),
        ("**Newt**\n4 HP, 8 STR", "HP=4 | STR=8"),
        ("**Дальность:** 30 футов", "Дальность=30 футов"),
    ],
)
def test_stats_are_found_by_their_shape(tmp_path, markdown, stats):
    assert read(tmp_path, markdown) == ("", stats)


@pytest.mark.parametrize(
    "markdown",
    [
        "**Newts** are small, and they live under stones.",
        "***Slippery***. It cannot be held.",
        "**Slippery.** It cannot be held.",
        "Note: the referee decides how far it gets before dawn.",
        "The GM rolls, and each PC moves 30 feet.",
        "| Item | Cost |\n|-|-|\n| Rope | 1 gp |\n| Lamp | 5 gp |",
        "| d2 | Mood |\n|-|-|\n| 1 | Calm |\n| 2 | Cross |",
    ],
)
def test_prose_and_other_tables_are_left_alone(tmp_path, markdown):
    assert read(tmp_path, markdown) == ("", "")


@pytest.mark.parametrize(
    "markdown", ["*Hedge 2*\n\nReach: 30'\n\nLasts: a day", "Reach: 30'\n\nHedge 2\n\nLasts: a day"]
)
def test_a_bare_or_italic_line_is_the_subtitle(tmp_path, markdown):
    assert read(tmp_path, markdown) == ("Hedge 2", "Reach=30' | Lasts=a day")
