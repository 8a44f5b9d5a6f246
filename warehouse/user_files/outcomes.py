"""Settles each match's two scores from whichever columns tell of its outcome."""

import re

import numpy as np

from trueladder.warehouse.user_files import flags
from trueladder.warehouse.user_files.arrays import Floats, Mask
from trueladder.warehouse.user_files.cells import Cells
from trueladder.warehouse.user_files.problems import quoted
from trueladder.warehouse.user_files.rows import Rows
from trueladder.warehouse.user_files.scores import (
    are_goals_and_behinds,
    as_points,
    could_be_thousands,
    parse_score,
    parse_scoreline,
)
from trueladder.warehouse.user_files.vocabulary import SCORES, UNPLAYED, WINNER_LOSER, WINS, WORDS
from trueladder.warehouse.user_files.winners import read_outcomes

_CUT_SHORT = re.compile(rf"\b(w/?o|{'|'.join(WORDS['statuses']['cut_short'])})\b", re.IGNORECASE)


def outcome_fields(rows: Rows) -> list[str]:
    fields = (*SCORES, *WINS, "score", "result", "winner")
    return [field for field in fields if field in rows.cells and field not in rows.layout.sides]


def read_scores(rows: Rows, home: Cells, away: Cells) -> Floats:
    """The home and away scores as two rows, both NaN for a match still to play."""
    due = ~flags.unfinished(rows)
    ended = due & ~(flags.has_status(rows, "cut_short") & (rows.layout.sides == WINNER_LOSER))
    scores = _written_scores(rows, ended)
    scores[:, ~ended] = np.nan
    if rows.layout.sides == WINNER_LOSER:
        return _winner_first(rows, scores, due, home, away)
    scored = not np.isnan(scores).all() and bool(rows.cells.keys() & {*SCORES, "score"})
    told = [field for field in ("result", "winner") if field in rows.cells]
    for field in told:
        outcomes = np.where(due, read_outcomes(rows, field, home, away, scored=scored), np.nan)
        stated = ~np.isnan(outcomes)
        known = ~np.isnan(scores[0])
        contradicts = stated & known & (outcomes != np.sign(scores[0] - scores[1]))
        if field == "winner":
            contradicts &= scores[0] != scores[1]  # a shoot-out leaves the match drawn
        _reject_scores(rows, contradicts, scores, field)
        if scored:
            rows.reject(stated & ~known, field, "is a result, but the row has no scores")
        else:
            scores = np.where(known, scores, [(1 + outcomes) / 2, (1 - outcomes) / 2])
    if not scored:
        for field in told[::-1]:  # either may hold something else, where the other has the outcome
            unreadable = due & np.isnan(scores[0]) & ~rows.cells[field].among(UNPLAYED)
            rows.reject(unreadable, field, "is neither side's name, nor a result like H or 1-0")
        scores[:, due & (scores[0] != scores[1]) & flags.read_flag(rows, "draw")] = 0.5
    return scores


def _written_scores(rows: Rows, due: Mask) -> Floats:
    fields = [field for field in (*SCORES, "score") if field in rows.cells]
    texts = [text for field in fields for text in rows.cells[field].texts]
    if "." in "".join(texts) and are_goals_and_behinds(texts):
        rows.notes.append("Scores are read as goals.behinds, so that 10.15 is 75 points.")
        for field in fields:
            cells = rows.cells[field]
            rows.cells[field] = Cells(list(map(as_points, cells.texts)), cells.codes)
    if SCORES[0] in rows.cells:
        return _two_columns(rows, due)
    for field in ("score", "result"):
        if field in rows.cells:
            return _one_column(rows, field, due)
    return np.full((2, len(rows)), np.nan)


def _two_columns(rows: Rows, due: Mask) -> Floats:
    scores = np.array([rows.cells[field].numbers(parse_score) for field in SCORES])
    blank = [rows.cells[field].among(UNPLAYED) for field in SCORES]
    texts = [text for field in SCORES for text in rows.cells[field].texts]
    # 1.234 is a fraction if another score, such as 0.5, shows what the mark means.
    decimal_marks = {m for m in ".," for it in texts if m in it and not could_be_thousands(it)}
    for side, field in enumerate(SCORES):
        rows.reject(due & np.isnan(scores[side]) & ~blank[side], field, "is not a score")
        rows.reject(due & (scores[side] < 0), field, "is negative")
        rows.reject(due & blank[side] & ~blank[1 - side], field, "leaves one score missing")
        unclear = rows.cells[field].where(
            lambda text: could_be_thousands(text) and text[-4] not in decimal_marks
        )
        advice = "Write thousands with no separator, and give a fraction a fourth decimal."
        rows.reject(due & unclear, field, "could be thousands or a fraction", advice)
    return scores


def _one_column(rows: Rows, field: str, due: Mask) -> Floats:
    cells = rows.cells[field]
    lines = [parse_scoreline(text) or (np.nan, np.nan) for text in cells.texts]
    scores: Floats = np.array(lines, dtype=np.float64).T[:, cells.codes]
    unreadable = due & np.isnan(scores[0]) & ~cells.among(UNPLAYED)
    if rows.layout.sides == WINNER_LOSER:
        unreadable &= ~cells.where(_CUT_SHORT.search)
    rows.reject(
        unreadable & cells.where(re.compile(r"\d{4}-\d\d-\d\d|\d+-[A-Za-z]{3}$").match),
        field,
        "is a date, not a score",
        "Spreadsheets turn 2-1 into a date. Format the column as text and enter the scores again.",
    )
    if field == "score":  # a result may also be a code or a name
        rows.reject(unreadable, field, "is not a score like 2-1", rows.how_to_ignore(field))
    return scores


def _winner_first(rows: Rows, scores: Floats, due: Mask, winner: Cells, loser: Cells) -> Floats:
    drawn = flags.read_flag(rows, "draw")
    if "result" in rows.cells:
        drawn |= read_outcomes(rows, "result", winner, loser, scored=True) == 0
    rows.problems.add(
        scores[0] < scores[1],
        lambda row: (
            f"the winner, {quoted(winner[row])}, has the lower score in {_line(scores, row)}"
        ),
        "To read it without its scores, pass --column home_score= --column score=",
    )
    rows.problems.add(
        drawn & (scores[0] > scores[1]),
        lambda row: f"it is marked as a draw, but the score is {_line(scores, row)}",
    )
    bare = due & np.isnan(scores[0])
    scores[0, bare] = np.where(drawn[bare], 0.5, 1)
    scores[1, bare] = 1 - scores[0, bare]
    return scores


def _reject_scores(rows: Rows, contradicted: Mask, scores: Floats, field: str) -> None:
    def cause(row: int) -> str:
        return f"{rows.quote(field, row)} contradicts the score {_line(scores, row)}"

    rows.problems.add(contradicted, cause, rows.how_to_ignore(field))


def _line(scores: Floats, row: int) -> str:
    return f"{scores[0, row]:g}-{scores[1, row]:g}"
