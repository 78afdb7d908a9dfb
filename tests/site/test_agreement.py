"""For the same dice, the browser, the terminal and the card show the same words."""

import json
from fractions import Fraction
from itertools import chain, islice

import click
import pytest

from generator.aids.results import steps_of
from generator.check.report import load
from generator.cli.working import describe_result
from generator.play.deal import deal
from generator.play.result import every_line
from generator.play.runs import Run
from generator.play.view import deeds_in, summarise, view_result
from tests.play.generated import generate, markdown
from tests.play.rolling import section
from tests.site.browsing import build_site
from tests.support import edited_kit, write_files

# Walks each routine: with the given answers, or else with the browser's own dice.
PLAY = """async (cases) => {
  const { load, loadRolls, Walk, chanceAnswer, viewResult, summarise, cellContent, arithmetic, fromHtml } =
    Object.assign({}, ...["load", "library", "walk", "view"].map(rollpress.require));
  await loadRolls((await load(document.querySelector(".runner").dataset.procedure)).needs);
  const words = (content) => {
    const box = document.createElement("div");
    box.append(...[content].flat());
    for (const note of box.querySelectorAll(".note")) note.remove();
    for (const gap of box.querySelectorAll("br")) gap.after(" ");
    return box.textContent.replace(/\\s+/g, " ").trim();
  };
  const deedsIn = (views) => views.flatMap((view) =>
    [...view.deeds, ...deedsIn([...view.slots, ...view.draws.flat()])]);
  const record = (view) => [
    view.layout.name,
    view.line.throw ? arithmetic(view.line.throw) : "",
    view.title,
    view.cells("title", "subtitle", "description", "stat", "detail")
      .map((cell) => [cell.layout.label ?? "", words(cellContent(cell))]),
    [...view.sentences.map(({ text }) => fromHtml(text)), ...view.deeds.map(({ content }) => content)]
      .map(words).join(" "),
    view.boxes,
    view.line.cutShort,
    view.beneath.map(record),
  ];
  return JSON.stringify(JSON.parse(cases).map(({ routine, memory, answers, checks }) => {
    const given = [];
    const answer = (question) => {
      if (question.kind === "check") return checks.shift() ?? true;
      given.push(answers ? answers.shift() : chanceAnswer(question));
      return given.at(-1);
    };
    const result = new Walk(memory).finish(routine, answer);
    const views = viewResult(result);
    const deeds = deedsIn(views).map(({ target, amount }) => [target, amount]);
    return [summarise(views), views.map(record), result.ended, result.carried, deeds, given];
  }));
}"""

EVERYTHING = (
    "## Trip\n\nRolls in order: Road, Camp, Stranger, Ground, Omens\n\n"
    + section(
        "Road",
        "2d6 | Road | Then",
        "2-4 | Roll twice, no duplicates | next Camp +1",
        '5-6 | Roll 1d2 times on [Finds](#finds) | Camp +2; check "Ride" or stop',
        "7 | Mud. Roll again on a d20 at -8, ignoring 7 | raise DC by 2",
        "8-10 | 1d4x10 paces, then 4dF more, a 1d20 foot drop | Camp -1; add DC to Miles; roll again",
        '11+ | A [ghoul](#ghoul) at the [Inn] | next Camp 11-36 becomes "Flood"; go to Stranger',
    )
    + section("Camp", "d66 | Spring | Winter", "11-36 | Damp | Roll twice", "41-66 | Snug | 1d6! drifts")
    + section(
        "Finds",
        "d4 | Find",
        "1-3 | Roll three times",
        "4 | 2d6kh1 nails, 5d6>=5 bent, 1d6r1 long, 1d8r>=7 thin, 1d4r<=2 blunt",
    )
    + section("Inn", "d2 | First | Second", "1 | Red | Owl", "2 | Old | Oak").replace(
        "\n\n", "\n\n<!-- roll: each column -->\n\n", 1
    )
    + section("Foe", "d2 | Foe | HP", "1 | ogre | 2d4", "2 | the king | 3")
    + section("Ground", "Ground | DC", "Moor | 8", "Marsh | 12")
    + section("Omens", "d4 | Omen | Then", "1-2 | Crows |", "3 | Ash | stop", "4 | 1d4 owls |").replace(
        "\n\n", "\n\nRoll 1d3 times, no duplicates.\n\n", 1
    )
    + "## Stranger\n\n**Result:** A [Foe] from the [Inn]\nRivals: [Foe], [Foe] (different)\nSTR 3d6\n\n"
    + "## Ghoul\n\nIt digs.\n"
)


def record(view):
    cells = [[cell.label, cell.text.plain] for cell in view.cells("title", "subtitle", "description", "stat", "detail")]
    rest = [view.effects.plain, list(view.boxes), view.line.cut_short, list(map(record, view.beneath))]
    return [view.layout.name, view.arithmetic, view.title, cells, *rest]


def wanted(result):
    views = view_result(result)
    deeds = [[each.deed.target, each.amount] for each in deeds_in(views)]
    return [summarise(views), list(map(record, views)), result.ended, result.carried, deeds, result.answers]


def checks_in(lines):
    """In the order that they are asked: a line's own come after those of all that it drew."""
    return [passed for line in lines for passed in (*checks_in(chain(*line.draws)), *line.checks)]


def rolled(run, times):
    carried = {}
    for result in islice(run.rolls("a", series=True), times):
        case = {"routine": run.routine, "memory": run.memory(carried), "answers": result.answers}
        yield case | {"checks": checks_in(result.lines)}, result
        carried = result.carried


def dealt(kit, region=None):
    procedure, program = kit.procedures[-1], Run(kit, kit.procedures[-1]).program
    for card in deal(kit, procedure, region, "a", 50).cards:
        for start, result in card.results.items():
            case = {"routine": program.run_procedure(procedure, start), "answers": result.answers, "checks": []}
            yield case | {"memory": {"region": region.id if region else ""}}, result


def disagreements(page, pairs):
    pairs = list(pairs)
    played = json.loads(page.evaluate(PLAY, json.dumps([case for case, _ in pairs])))
    return [(wanted(result), got) for (_, result), got in zip(pairs, played, strict=True) if wanted(result) != got]


def site_and_kit(folder, text):
    source = write_files(folder / "source", {"a.md": text})
    kit = load(source).usable_kit()
    return build_site(source, folder / "site") / f"run-{kit.procedures[0].id}.html", kit


def test_the_hunt_by_dice_and_by_cards(visit, kit, site):
    hunt, page = kit.procedure("hunt"), visit(site / "run-hunt.html")
    for region in (None, *kit.regions.values()):
        runs = (Run(kit, hunt, region, entry, passing=Fraction(1, 2)) for entry in (None, *hunt.entries))
        assert disagreements(page, (pair for run in runs for pair in rolled(run, 40)))[:1] == []
        assert disagreements(page, dealt(kit, region))[:1] == []


def test_every_kind_of_roll(visit, tmp_path):
    address, kit = site_and_kit(tmp_path, EVERYTHING)
    runs = [Run(kit, kit.procedures[0], column=column, passing=Fraction(3, 4)) for column in ("", "winter")]
    pairs = [*(pair for run in runs for pair in rolled(run, 30)), *dealt(kit)]
    assert any(line.cut_short for _, result in pairs for line in every_line(result.lines))
    assert disagreements(visit(address), pairs)[:1] == []


@pytest.mark.parametrize("seed", range(3))
def test_the_browsers_own_dice_on_a_generated_kit(visit, tmp_path, seed):
    address, kit = site_and_kit(tmp_path, markdown(generate(seed)))
    run, page, times = Run(kit, kit.procedures[0]), visit(address), 600
    assert disagreements(page, rolled(Run(kit, kit.procedures[0], passing=Fraction(1, 2)), 100))[:1] == []
    played = json.loads(page.evaluate(PLAY, json.dumps([{"routine": run.routine, "memory": {}, "checks": []}] * times)))
    # Eight standard deviations, since these dice have no seed.
    assert sum(not each[2] for each in played) / times == pytest.approx(run.outcomes().finished, abs=0.17)
    firsts = [each[5][0] for each in played]
    assert set(firsts) <= set(kit.tables["a.md#dawn"].dice.totals) and len(set(firsts)) > 3


@pytest.mark.parametrize("seed", range(4))
def test_the_card_and_the_terminal_show_the_views_words(tmp_path, seed):
    kit = load(write_files(tmp_path, {"a.md": markdown(generate(seed))})).usable_kit()
    cards = deal(kit, kit.procedures[0], None, "a", 30)
    for card in cards.cards:
        printed = click.unstyle(describe_result(view_result(card.results[0])))
        views = [view for view in view_result(card.results[0]) if view.layout.kind == "row"]
        lasts = {view.line.step: view for view in views}
        for view, step in zip(lasts.values(), steps_of(cards, card), strict=True):
            assert view.text("title").plain in f"{step.result.title.plain} {step.result.text.plain}"
            assert all(words in printed for words in (view.text("title").plain, step.result.arithmetic))
            assert step.result.effects.plain == view.effects.plain and view.effects.plain in printed


def test_a_changed_number_is_a_disagreement(visit, kit, tmp_path):
    source = edited_kit(tmp_path / "kit", ("hunt.md", "Disposition -2", "Disposition -3"))
    assert disagreements(visit(build_site(source, tmp_path / "site") / "run-hunt.html"), dealt(kit))
