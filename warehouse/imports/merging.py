"""Joining a file's matches to a season's stored ones, so that none is counted twice."""

from collections import Counter

import pandas as pd

from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.imports.moves import moved
from trueladder.warehouse.imports.upload import Mode

_RESULT = ["home_team", "away_team", "home_score", "away_score"]
_CONTENT = [*_RESULT, "round", "date", "neutral", "is_final", "venue", "season_label"]


def spell_as_before(new: pd.DataFrame, old: pd.DataFrame) -> None:
    teams = pd.concat([old["home_team"], old["away_team"]]).unique()
    known = {name.casefold(): name for name in teams}
    for side in ("home_team", "away_team"):
        spelling = {name: known.get(name.casefold(), name) for name in new[side].unique()}
        new[side] = new[side].map(spelling).astype(old[side].dtype)


def joined(old: pd.DataFrame, new: pd.DataFrame, mode: Mode) -> pd.DataFrame:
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
    old = old.rename(index=moved(old, new))
    again = new[new.index.isin(old.index)]
    stored = old.loc[again.index]
    after, before = again[_CONTENT], stored[_CONTENT]
    same = ((after == before).fillna(False) | (after.isna() & before.isna())).all(axis=1)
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
    most_corrections = max(len(siblings) / 2, is_same_file)
    if siblings.index.isin(new.index).all() and len(differing) <= most_corrections:
        return
    first = offered.loc[differing.index[0]]
    when = f"in round {first['round']}" if pd.isna(first["date"]) else f"on {first['date']}"
    raise TrueladderError(
        f"{first['home_team']} v {first['away_team']} {when} has another result than the stored"
        f" one. Such matches: {len(differing):,}. Pass"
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
