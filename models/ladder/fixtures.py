"""The matches that a league's format has yet to bring."""

import numpy as np

from models.ladder.rounds import tables_after
from models.ladder.rules import Rules
from models.ladder.stages import within_first
from models.matches import Ints, Matches

OPENING_ROUNDS = 3  # until then, a league with too few clubs is taken to be waiting for the rest


def remaining_fixtures(matches: Matches, rules: Rules) -> tuple[Ints, Ints] | None:
    """Home and away sides of the matches still to play, or None if the format does not tell.

    Before a split these are the regular season's matches alone, since the groups are not known.
    Where a pair meets an odd number of times, the league picks the host of the odd match; here
    the hosts alternate, which shares such matches evenly.
    """
    format_ = rules.format
    if format_.ended and (matches.date >= np.datetime64(format_.ended)).any():
        return np.empty(0, np.int64), np.empty(0, np.int64)
    last_round = matches.round.max(initial=0)
    if format_.meetings is None or (
        rules.teams < (format_.clubs or 0) and last_round <= OPENING_ROUNDS
    ):
        return None

    due = np.full((rules.teams, rules.teams), format_.meetings)
    counted = within_first(matches, format_.regular_matches, rules.teams)
    split = tables_after(matches, rules, np.array([last_round])).split if format_.groups else None
    if split is not None:
        in_group = np.array([group.matches for group in format_.groups])
        meetings, uneven = np.divmod(in_group, [group.clubs - 1 for group in format_.groups])
        group = split.group[0]
        if uneven.any():  # no round robin: all that can be known is whether it is over
            played = np.bincount(np.r_[matches.home, matches.away], minlength=rules.teams)
            over = (played >= format_.regular_matches + in_group[group]).all()
            return (np.empty(0, np.int64), np.empty(0, np.int64)) if over else None
        due += (group[:, None] == group) * meetings[group]
        counted = ~matches.is_final
    return unplayed(due, hosted(matches.take(counted), rules.teams))


def hosted(matches: Matches, teams: int) -> Ints:
    """How often each row's team has been at home to each column's."""
    return np.bincount(matches.home * teams + matches.away, minlength=teams**2).reshape(teams, -1)


def unplayed(due: Ints, hosted: Ints) -> tuple[Ints, Ints]:
    """The fixtures that bring each pair to its due meetings, evening out its home matches."""
    first, second = np.triu_indices(len(due), k=1)
    meetings, at_first = due[first, second], hosted[first, second]
    left = np.maximum(meetings - at_first - hosted[second, first], 0)
    first_hosts = np.clip((meetings + (first + second) % 2) // 2 - at_first, 0, left)
    times = np.r_[first_hosts, left - first_hosts]
    return np.repeat(np.r_[first, second], times), np.repeat(np.r_[second, first], times)
