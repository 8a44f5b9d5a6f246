select competition, season, margin, count(*) as matches
from {{ ref('matches') }}
group by competition, season, margin
