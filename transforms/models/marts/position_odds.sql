select
    competition,
    season,
    team,
    cast(generate_subscripts(p_positions, 1) as integer) as position,
    unnest(p_positions) as probability
from {{ source('main', 'season_odds') }}
