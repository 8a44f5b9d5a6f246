select
    'afltables' as source,
    line as position,
    * replace (
        -- Finals have no number here. Their weeks run from Wednesday to Tuesday.
        coalesce(
            round,
            max(round) over (partition by competition, season)
            + dense_rank() over (
                partition by competition, season, is_final order by date_trunc('week', date - 2)
            )
        ) as round
    )
from {{ source('sources', 'afl_tables') }}
