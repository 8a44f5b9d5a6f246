version: 2

models:
  - name: position_odds
    description: One row for each team in season_odds and each position that it could finish in.
    columns:
      - {name: competition, data_type: varchar, description: "The competition's code, or the name it was imported under."}
      - {name: season, data_type: integer, description: "The year in which the season starts."}
      - {name: team, data_type: varchar, description: "The team's name."}
      - {name: position, data_type: integer, description: "A place on the last ladder, before any finals."}
      - {name: probability, data_type: double, description: "The chance of finishing there."}
