version: 2

models:
  - name: stg_football_data
    description: football-data's results, one row a line, without shot counts that cannot be right.
  - name: stg_football_data_fixtures
    description: football-data's coming matches, one row a line.
  - name: stg_squiggle
    description: Squiggle's games, played or not, one row a game.
  - name: stg_afl_tables
    description: AFL Tables' matches, one row a line, with finals numbered by week.
  - name: stg_imports
    description: Users' own matches, one row a match.
