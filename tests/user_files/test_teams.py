import pytest


@pytest.mark.parametrize(
    "name", ["NA", "None", "007", "1.0", "O'Neill; DROP TABLE", "=1+1", "[bold]", "../x", "Зенит"]
)
def test_names_stay_text(matches, name):
    assert matches(f"winner,loser\n{name},Rovers\n") == [(name, "Rovers", 1, 0)]


def test_case_spacing_and_accent_forms_are_one_team(read):
    names = ["KÖLN CITY", "Köln City", " Ko\u0308ln\xa0 City\u200b", "köln city", "KölnCity"]
    table = read("winner,loser\n" + "".join(f"{name},Rovers\n" for name in names))
    assert table["home_team"] == ["Köln City"] * 5


def test_other_likeness_merges_nothing(read):
    names = ["Li Na", "Lina", "Köln", "Koln", "St Kilda", "St. Kilda", "7", "007", "U1 1", "U11"]
    table = read("winner,loser\n" + "".join(f"{name},Rovers\n" for name in names))
    assert table["home_team"] == names


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("\x1b[2JAsh", "control character"),
        ("Ash" * 70, "longer than 200"),
        ("#REF!", "spreadsheet's error"),
        ("O’Neill", "plain apostrophe"),
    ],
)
def test_bad_names(refusal, name, cause):
    message = refusal(f"winner,loser\nO'Neill,Rovers\n{name},Rovers\n")
    assert "line 3" in message
    assert cause in message
    assert "\x1b" not in message
