"""The ranking fits a terminal of 100 columns, and uses a wider one."""

import pytest

from tests.shared_data import needs_shared
from trueladder.commands.output import narrowed


@needs_shared
@pytest.mark.parametrize("code", ["E0", "AFL"])
def test_a_ranking_with_moves_and_long_names_fits(real, code):
    printed = real.run("rank", code, "--season", 2023, "--round", 12).stdout
    assert max(map(len, printed.splitlines())) <= 100
    (headings,) = [line for line in printed.splitlines() if line.startswith("Rank  Move")]
    assert headings.split()[-4:] == ["Strength", "±95%", "MLE", "Faced"]
    assert "A wider terminal also shows Pts v all" in printed


@pytest.mark.parametrize(("columns", "left_out"), [(80, ["b", "c"]), (103, ["b"]), (106, [])])
def test_spare_columns_go_in_order_until_the_rest_fit(columns, left_out, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", str(columns))
    view = {"a": lambda _: "x" * 100, "b": lambda _: 1, "c": lambda _: 2, "empty": lambda _: None}
    shown, gone = narrowed([{}], view, ["empty", "b", "c"])
    assert (list(shown), gone) == ([name for name in "abc" if name not in left_out], left_out)
