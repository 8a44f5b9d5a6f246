with

source as (select * from {{ source('sources', 'football_data') }}),

checked as (
    select
        *,
        coalesce(
            home_shots_on_target > home_shots
            or away_shots_on_target > away_shots
            or least(home_shots, away_shots, home_shots_on_target, away_shots_on_target) < 0,
            false
        ) as has_impossible_shots
    from source
)

select
    'football-data' as source,
    line as position,
    is_play_off as is_final,
    * exclude (is_play_off, has_impossible_shots) replace (
        {% for column in ['home_shots', 'away_shots', 'home_shots_on_target', 'away_shots_on_target'] %}
        case when not has_impossible_shots then {{ column }} end as {{ column }},
        {% endfor %}
        nullif(
            concat_ws(
                '. ',
                doubt,
                case when has_impossible_shots then 'The shot counts are impossible and are not used' end
            ),
            ''
        ) as doubt
    )
from checked
