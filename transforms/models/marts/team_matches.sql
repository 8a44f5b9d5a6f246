{% for side, other, win in [('home', 'away', 'H'), ('away', 'home', 'A')] %}
select
    match_id,
    competition,
    season,
    round,
    date,
    {{ side }}_team as team,
    {{ other }}_team as opponent,
    case when neutral then 'neutral' else '{{ side }}' end as ground,
    {{ side }}_score as scored,
    {{ other }}_score as conceded,
    {{ side }}_score - {{ other }}_score as margin,
    case when result = 'D' then 'D' when result = '{{ win }}' then 'W' else 'L' end as result,
    is_final,
    has_guest,
    {{ side }}_shots as shots,
    {{ other }}_shots as shots_against
from {{ ref('matches') }}
{{ 'union all' if not loop.last }}
{% endfor %}
