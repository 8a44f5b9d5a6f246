"""An import that lists a match on the day for which it was first set, and again on its new one."""

from itertools import permutations

import pyarrow as pa

from tests.transforming import transformed
from trueladder.warehouse import catalog, tables
from trueladder.warehouse.user_files.reader import Content, read_results

DATED, ROUNDS = "date,home,away,score", "round,home,away,score"
OTHERS = "2024-03-01,A,B,3-1 2024-03-15,C,A,1-0"
# Every pair but B and C meets twice at each ground.
TWICE = " ".join(
    f"2024-0{month}-15,{home},{away},1-0"
    for month in (3, 4)
    for home, away in permutations("ABC", 2)
    if (home, away) != ("B", "C")
)
# Each file, and the lines that are left as fixtures.
CASES = {
    "played": (f"{DATED} 2024-03-08,B,C,P-P {OTHERS} 2024-04-30,B,C,2-2", []),
    "by status": (f"{DATED},status 2024-03-08,B,C,0-0,postponed 2024-04-30,B,C,2-2,FT", []),
    "newest first": (f"{DATED} 2024-04-30,B,C,2-2 2024-03-08,B,C,P-P", []),
    "put off twice": (f"{DATED} 2024-03-08,B,C, 2024-03-22,B,C, {OTHERS} 2024-04-30,B,C,2-2", []),
    "still to come": (f"{DATED} 2024-03-08,B,C,P-P {OTHERS} 2024-04-30,B,C,", [5]),
    "undated": (f"{DATED} {OTHERS} TBC,B,C, 2024-04-30,B,C,2-2", []),
    "by round": (f"{ROUNDS} 1,B,C,P-P 2,A,B,1-0 3,B,C,2-2", []),
    "no host": ("date,team1,team2,score 2024-03-08,B,C, 2024-04-30,C,B,2-2", []),
    "third of two": (f"{DATED} 2024-03-08,B,C, {TWICE} 2024-04-15,B,C,1-0 2024-04-30,B,C,2-2", []),
    "second of two": (f"{DATED} 2024-03-08,B,C, {TWICE} 2024-04-15,B,C,1-0", [2]),
    "not replayed": (f"{DATED} 2024-03-08,B,C,P-P {OTHERS}", [2]),
    "return match": (f"{DATED} 2024-03-08,B,C,P-P 2024-04-30,C,B,2-2", [2]),
    "next meetings": (f"{DATED} {OTHERS} 2024-03-15,C,A, 2024-04-30,A,B, TBC,A,B,", [4, 5, 6]),
    "a final": (f"{ROUNDS} 1,B,C, 2,A,B,1-0 3,C,A,1-0 GF,B,C,2-1", [2]),
    "no order": ("home,away,score B,C, B,C,2-2", [2]),
}
CODES = dict(zip(CASES, catalog.known(), strict=False))  # `transformed` knows no others


def stored(name, text):
    rows = read_results(Content(name, text.replace(" ", "\n").encode()))
    columns = {column: rows[column] for column in rows.column_names}
    columns |= {"competition": CODES[name], "season": 2024, "season_label": "2024", "file": name}
    return tables.declared()["imports"].rows(columns | {"position": rows["line"]}, len(rows))


def test_it_counts_once_and_other_meetings_stay():
    listed = pa.concat_tables(stored(name, text) for name, (text, _) in CASES.items())
    built = transformed(imports=listed)
    assert len(built["matches"]) == len(listed) - listed["home_score"].null_count

    def of(rows, name, *columns):
        own = (row for row in rows.to_pylist() if row["competition"] == CODES[name])
        return [tuple(map(row.get, columns)) for row in own]

    for name, (_, left) in CASES.items():
        unplayed = listed.filter(listed["home_score"].is_null())
        dates = dict(of(unplayed, name, "line", "date"))
        assert {*of(built["fixtures"], name, "date")} == {(dates[line],) for line in left}, name
        assert sorted(of(built["row_issues"], name, "line", "kind")) == [
            (line, "rescheduled") for line in dates if line not in left
        ], name
