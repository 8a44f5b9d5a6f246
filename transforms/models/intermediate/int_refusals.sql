select
    competition,
    concat(
        file, ', line ' || line, ': ', spelling, ' is a new name in the middle of a season, and the ',
        'fixtures do not show whose it is. If it is ', coalesce(candidates[1], 'an earlier club'),
        ', add the row ', country, ',', spelling, ',', coalesce(candidates[1], 'EARLIER NAME'),
        ' to aliases.csv, under the header country,alias,team. ',
        'It could also be ' || nullif(array_to_string(candidates[2:4], ' or '), '') || '. ',
        'If it is a club of its own, add ', country, ',', spelling, ',', spelling, '.'
    ) as reason
from {{ ref('int_respellings') }}
inner join {{ source('main', 'competitions') }} using (competition)
where team is null and results > 0 and not {{ is_supporting() }}
-- A run reports the first. Likeness only says which advice is likeliest to be right.
order by jaro_winkler_similarity(spelling, candidates[1]) desc nulls last, reason
