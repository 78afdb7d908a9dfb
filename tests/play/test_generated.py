"""On generated kits, the exact odds, an independent calculation and long runs of real dice all agree."""

from collections import Counter
from fractions import Fraction
from itertools import islice

import pytest

from generator.play.result import every_line
from generator.play.runs import Run
from tests.play.generated import Reckoner, generate, markdown
from tests.play.rolling import kit_of


def day_of(folder, seed):
    kit = kit_of(folder, markdown(generate(seed)))
    return Run(kit, kit.procedure("day"), passing=Fraction(3, 5))


@pytest.mark.parametrize("seed", range(15))
def test_odds_agree_with_an_independent_calculation(tmp_path, seed):
    found, reckoned = day_of(tmp_path, seed).outcomes(), Reckoner(generate(seed), 0.6)
    expected = {(ref[5:], row): float(count) for ref, rows in found.expected.items() for row, count in rows.items()}
    assert found.exact and expected == pytest.approx(dict(reckoned.expected), abs=1e-4)
    ends = found.finished, sum(found.stopped.values()), sum(found.failed.values()), found.marks.get("odd", 0)
    assert sum(ends[:3]) == 1
    assert ends == pytest.approx([reckoned.ends[how] for how in ("finished", "stopped", "failed", "odd")], abs=1e-4)


@pytest.mark.parametrize("seed", range(6))
def test_long_runs_agree_with_the_odds(tmp_path, seed):
    run, times = day_of(tmp_path, seed), 3000
    results, found = list(islice(run.rolls(str(seed)), times)), run.outcomes()
    lines = (line.layout for result in results for line in every_line(result.lines))
    seen = Counter((layout.ref, layout.row) for layout in lines if layout.kind == "row")
    for ref, rows in found.expected.items():
        for row, count in rows.items():
            assert seen.pop((ref, row), 0) / times == pytest.approx(count, abs=5 * (count * (1 + count) / times) ** 0.5)
    assert not seen
    assert sum(not result.ended for result in results) / times == pytest.approx(found.finished, abs=0.04)
