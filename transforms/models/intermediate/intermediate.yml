version: 2

models:
  - name: int_afl_games
    description: >
      Both AFL sources' rows with published names for teams and grounds. `is_main` marks the source
      that a season is taken from.
  - name: int_afl_disagreements
    description: One row for each match on which the two AFL sources differ.
  - name: int_squiggle_names
    description: One row for each spelling in a season that Squiggle's team number joins to a club.
  - name: int_offered
    description: Every row that any source offers as a match, after aliases. `listing` numbers them.
  - name: int_odd_dates
    description: One row for each result whose date is wrong (`is_misdated`) or only doubtful.
  - name: int_appearances
    description: One row for each side of each match, in the seasons where some name starts late.
  - name: int_newcomers
    description: >
      One row for each name that starts late and is no play-off guest. `is_surplus` marks those
      for which the league has no place.
  - name: int_respellings
    description: >
      One row for each newcomer that is an earlier club by another name. `team` is that club, or
      null if the fixtures do not show which of the `candidates` it is.
  - name: int_refusals
    description: One row for each reason why a competition must not be published.
  - name: int_corrections
    description: One row for each listing that a correction applies to.
  - name: int_repeats
    description: >
      One row for each result that is another's under a second date (`is_repeat`), or may be.
  - name: int_rescheduled
    description: One row for each imported fixture that a later row of the same match replaces.
  - name: int_listings
    description: >
      The offered rows after respellings and corrections. `problem` says why a row is set aside.
  - name: int_meetings
    description: Results, and the fixtures still to play, each with its match_id.
  - name: int_matches
    description: Every played match with its round, whether its season is published or supporting.
  - name: int_name_doubts
    description: One row for each club name that looks like a respelling of an earlier one.
    config: {materialized: view}
