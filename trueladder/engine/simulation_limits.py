"""How much is simulated. It imports nothing, so that commands can know it and start quickly."""

SEED, RUNS = 0, 10_000
MOST_RUNS, MOST_FIXTURES = 1_000_000, 5000
_MOST_WORK = 2000  # matches × teams, since each match has every table ordered twice more


def most_matches_weighed(teams: int) -> int:
    """For their stakes."""
    return max(_MOST_WORK // teams, 1)
