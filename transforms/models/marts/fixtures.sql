select
    match_id,
    competition,
    season,
    season_label,
    cast(round as integer) as round,
    date,
    kickoff,
    home_team,
    away_team,
    neutral,
    is_final,
    venue,
    home_travels,
    away_travels,
    home_odds,
    draw_odds,
    away_odds,
    home_closing_odds,
    draw_closing_odds,
    away_closing_odds,
    {{ total_and_handicap_odds() }}
from {{ ref('int_meetings') }}
where home_score is null and not is_excluded and not is_overdue and not {{ is_supporting() }}
