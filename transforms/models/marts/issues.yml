version: 2

models:
  - name: row_issues
    description: The part of data_issues that follows from one season's rows alone.
    config: {schema: internal, meta: {key: [source, file, line, reason]}}
    columns: &issue_columns
      - {name: competition, data_type: varchar, description: "The competition concerned."}
      - {name: season, data_type: integer, description: "The season concerned, where there is one."}
      - {name: source, data_type: varchar, description: "football-data, squiggle, afltables, import, or for a correction user or trueladder."}
      - {name: file, data_type: varchar, description: "The file that holds the row."}
      - {name: line, data_type: integer, description: "The row's line in it. Null for JSON and shipped corrections, where the reason names the game."}
      - {name: reason, data_type: varchar, description: "What is wrong, and what was done about it."}
      - {name: kind, data_type: varchar, description: "The same as a fixed code: set_aside, misdated, repeat, rescheduled or second_season for what is left out; doubt, odd_date, odd_score, possible_repeat, overdue, guest, new_name, respelt or sources_disagree for a doubt; corrected, excluded, moved_correction or idle_correction for a correction."}

  - name: data_issues
    description: One row for each source row that was set aside, and for each doubt raised.
    columns: *issue_columns

  - name: team_aliases
    description: One row for each other spelling of a team, shipped or from the user's aliases.csv.
    columns:
      - {name: country, data_type: varchar, description: "The country in which the alias holds."}
      - {name: alias, data_type: varchar, description: "The other spelling, matched in any case."}
      - {name: team, data_type: varchar, description: "The name that is published."}
