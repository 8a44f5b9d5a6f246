select
    'squiggle' as source,
    game_id as position,
    cast(null as integer) as line,
    season <= 1987 as winner_first,
    * exclude (game_id) replace (
        -- These seasons' clock times are an hour out, and midnight stands for "to be announced".
        case
            when season >= 2000 and season <> 2016 then nullif(kickoff, time '00:00')
        end as kickoff
    )
from {{ source('sources', 'squiggle') }}
