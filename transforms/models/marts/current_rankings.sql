with

rankings as (select * from {{ source('main', 'rankings') }}),

standings as (select * from {{ source('main', 'standings') }}),

default_fits as (
    select fits.competition, season, model, round, as_of
    from {{ source('main', 'fits') }} as fits
    inner join {{ source('main', 'competitions') }} as competitions
        on competitions.competition = fits.competition and competitions.default_model = fits.model
),

latest as (
    select * from default_fits
    qualify row_number() over (partition by competition order by season desc, round desc) = 1
),

week_before as (
    select competition, season, model, max(default_fits.round) as round
    from latest
    inner join default_fits using (competition, season, model)
    where default_fits.as_of <= latest.as_of - 7
    group by all
),

-- Narrowed first, or the planner may join every ranking to every ladder.
recent as materialized (
    select * from rankings semi join latest using (competition, season, model)
),

previous as (
    select competition, team, rank as previous_rank
    from recent
    inner join week_before using (competition, season, model, round)
)

select recent.*, played, points, position, previous_rank
from recent
inner join latest using (competition, season, model, round)
inner join standings using (competition, season, round, team)
left join previous using (competition, team)
order by competition, rank, position
