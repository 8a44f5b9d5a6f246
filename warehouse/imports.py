"""Adding a user's own results to a competition of theirs."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Literal
from urllib.parse import quote

import pandas as pd
import pyarrow as pa

from warehouse import catalog, names
from warehouse.errors import TrueladderError, UsageError
from warehouse.store import parquet
from warehouse.store.draft import Draft

Mode = Literal["merge", "append", "replace"]

LONGEST_NAME = 60
MOST_RANKED_ROWS = 2_000_000  # teams times rounds, for each model of a season
NEW_SEASON_AFTER_DAYS = 60

_RESULT = ["home_team", "away_team", "home_score", "away_score"]
_CONTENT = [*_RESULT, "round", "date", "neutral", "is_final", "venue", "season_label"]


@dataclass(frozen=True)
class Upload:
    competition: str
    file_name: str
    rows: pa.Table  # as warehouse.user_files reads them
    season: int | None = None
    mode: Mode = "merge"


def competition_named(typed: str, imported: Collection[str]) -> str:
    """The code for an import. Names that differ only in case are one competition."""
    name = " ".join(typed.split())
    if not name or not name.isprintable() or len(name) > LONGEST_NAME or len(quote(name)) > 200:
        raise UsageError(f"A competition's name has 1 to {LONGEST_NAME} printable characters.")
    for spelling, code in catalog.spellings().items():
        if names.fold(spelling) == names.fold(name):
            raise UsageError(
                f"'{name}' means {code}, which has its own source. Choose another name."
            )
    return next((code for code in imported if code.casefold() == name.casefold()), name)


def add(draft: Draft, upload: Upload, today: date) -> list[str]:
    """Put the upload's matches in the draft. Returns notes for the user."""
    code, table = upload.competition, draft.layout.stored["imports"]
    partitions = {partition for partition in draft.partitions("imports") if partition[0] == code}
    stored = draft.read("imports", partitions)
    columns = {name: upload.rows[name] for name in upload.rows.column_names}
    old, new = _frame(stored), _frame(table.rows(columns, len(upload.rows)))
    new["competition"], new["file"] = code, upload.file_name
    if new["season"].isna().any():
        new["season"] = _seasons_for(new, old, upload.season, today)
    elif upload.season:
        raise UsageError("The file has its own season column, so --season does not apply.")
    labels = new["season"].map(dict(zip(old["season"], old["season_label"], strict=True)))
    new["season_label"] = (
        new["season_label"].fillna(labels.astype("string")).fillna(new["season"].astype("string"))
    )
    if upload.mode != "replace":
        _spell_as_before(new, old)
    notes = []
    for season, offered in new.groupby("season"):
        before = old[old["season"] == season]
        after = (
            offered
            if upload.mode == "replace" or before.empty
            else _joined(before, offered, upload.mode)
        )
        if upload.mode == "merge" and (kept := len(after) - len(offered)):
            notes.append(
                f"Season {season} keeps {kept:,} earlier match(es) that this file lacks."
                " --replace drops them."
            )
        _require_rankable(after)
        after = after.assign(position=range(1, len(after) + 1))
        rows = pa.Table.from_pandas(after, table.arrow, preserve_index=False)
        ((partition, rows),) = parquet.split(rows.replace_schema_metadata())
        draft.replace("imports", partition, rows)
    return notes


def _frame(rows: pa.Table) -> pd.DataFrame:
    frame: pd.DataFrame = rows.to_pandas(types_mapper=pd.ArrowDtype)
    return frame


def _seasons_for(new: pd.DataFrame, old: pd.DataFrame, named: int | None, today: date) -> pd.Series:
    """A match joins the stored season around its date. The rest continue one, or start one."""
    seasons = new["season"].fillna(named) if named else new["season"].copy()
    spans = old.dropna(subset="date").groupby("season")["date"].agg(["min", "max"])
    for season, start, end in spans.itertuples():
        seasons[seasons.isna() & new["date"].between(start, end).fillna(False)] = season
    rest = new["date"][seasons.isna()].dropna()
    if rest.empty:
        return seasons.fillna(today.year if old.empty else int(old["season"].max()))
    # Stored seasons may lie between the new dates, so each stretch between two is placed alone.
    for _, days in rest.groupby([sum(day > end for end in spans["max"]) for day in rest]):
        first, last = days.min(), days.max()
        gaps = {
            season: max((start - last).days, (first - end).days)
            for season, start, end in spans.itertuples()
        }
        nearest = min(gaps, key=gaps.__getitem__, default=None)
        is_near = nearest and gaps[nearest] <= NEW_SEASON_AFTER_DAYS
        seasons[days.index] = nearest if is_near else first.year
    return seasons.fillna(seasons.max())


def _spell_as_before(new: pd.DataFrame, old: pd.DataFrame) -> None:
    known = {
        name.casefold(): name for name in pd.concat([old["home_team"], old["away_team"]]).unique()
    }
    for side in ("home_team", "away_team"):
        spelling = {name: known.get(name.casefold(), name) for name in new[side].unique()}
        new[side] = new[side].map(spelling).astype(old[side].dtype)


def _joined(old: pd.DataFrame, new: pd.DataFrame, mode: Mode) -> pd.DataFrame:
    """The stored matches with the new ones, which replace those that they repeat."""
    played = [frame.dropna(subset="home_score") for frame in (old, new)]
    for column in ("date", "round"):
        if len({frame[column].notna().any() for frame in played if len(frame)}) > 1:
            raise TrueladderError(
                f"Only one of this file and the season's stored matches has a {column} column."
                " Make them alike, or pass --replace."
            )
    if mode == "append":
        return pd.concat([old, new])
    old_keys, new_keys = _meetings(old), _meetings(new)
    superseded = old_keys.isin(new_keys)
    if new[["date", "round"]].isna().all(axis=None):
        # With nothing to tell two meetings of a pair apart, only a whole copy is a repeat.
        old_results, new_results = _results(played[0]), _results(played[1])
        if old_results == new_results and superseded.all() and len(old) == len(new):
            return old
        if not old_results <= new_results and old_keys.isin(new_keys).any():
            raise TrueladderError(
                "Without dates or rounds there is no telling whether this file repeats stored"
                " matches. Pass --append if they are all new, or --replace if they are the lot."
            )
    # A listed fixture never wipes out a result, and an unchanged row keeps its place and origin.
    old, new = old.set_index(old_keys), new.set_index(new_keys)
    again = new[new.index.isin(old.index)]
    stored = old.loc[again.index]
    same = (
        (again[_CONTENT] == stored[_CONTENT]).fillna(False)
        | (again[_CONTENT].isna() & stored[_CONTENT].isna())
    ).all(axis=1)
    changed = again[~same & (again["home_score"].notna() | stored["home_score"].isna())]
    _require_corrections(old, new, changed)
    old.loc[changed.index] = changed
    return pd.concat([old, new[~new.index.isin(old.index)]]).reset_index(drop=True)


def _require_corrections(old: pd.DataFrame, new: pd.DataFrame, changed: pd.DataFrame) -> None:
    """Another result for a stored meeting is a correction only in a new copy of its file."""
    stored = old.loc[changed.index].dropna(subset="home_score")
    offered = changed.loc[stored.index]
    differing = stored[(stored[_RESULT] != offered[_RESULT]).any(axis=1)]
    if differing.empty:
        return
    siblings = old[old["file"].isin(differing["file"])].dropna(subset="home_score")
    is_same_file = bool((differing["file"] == new["file"].iloc[0]).all())
    if siblings.index.isin(new.index).all() and len(differing) <= max(
        len(siblings) / 2, is_same_file
    ):
        return
    first = offered.loc[differing.index[0]]
    raise TrueladderError(
        f"Line {first['line']} gives {first['home_team']} v {first['away_team']} another result"
        f" than the one stored for that day or round. Such lines: {len(differing):,}. Pass"
        " --append if they are further matches, --season if they are another season's, or"
        " --replace if the file is the whole season put right."
    )


def _meetings(frame: pd.DataFrame) -> pd.Index:
    """Each match as the nth of its pair on its day or, failing that, in its round."""
    home, away = frame["home_team"], frame["away_team"]
    when = frame["date"].astype("string").fillna(frame["round"].astype("string")).fillna("")
    pair = home.where(home < away, away) + "\n" + away.where(home < away, home)
    key = when + "\n" + pair.astype("string")
    return pd.Index(key + "\n" + key.groupby(key).cumcount().astype("string"))


def _results(frame: pd.DataFrame) -> Counter[tuple[object, ...]]:
    return Counter(zip(*(frame[column].tolist() for column in _RESULT), strict=True))


def _require_rankable(season: pd.DataFrame) -> None:
    appearances = pd.concat([season["home_team"], season["away_team"]]).value_counts()
    rounds = season["round"].nunique() or min(season["date"].nunique(), appearances.max()) or 1
    if len(appearances) * rounds > MOST_RANKED_ROWS:
        raise TrueladderError(
            f"Ranking {len(appearances):,} teams after each of {rounds:,} rounds is over the limit"
            f" of {MOST_RANKED_ROWS:,} rows a season. Use fewer rounds, or `trueladder fit FILE`."
        )
