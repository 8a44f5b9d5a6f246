with

imported as (
    select
        listing, competition, season, round, date, position, is_final, home_team, away_team, home_score,
        if(neutral, list_sort([home_team, away_team]), [home_team, away_team]) as sides,
        -- An undated fixture goes by the row above it.
        last_value(date ignore nulls) over (partition by competition, season order by position) as day
    from {{ ref('int_offered') }}
    where source = 'import'
),

in_order as (
    select *, row_number() over (partition by competition, season order by day, round, position) as turn
    from imported
),

judged as (
    select
        *,
        home_score is null and turn < coalesce(
            max(turn) filter (home_score is not null and (date is not null or round is not null))
                over (partition by competition, season),
            0
        ) as has_lapsed
    from in_order
),

pairs as (
    select
        competition, season, is_final, sides, max(turn) as last_turn, count(*) as meetings,
        quantile_disc(count(*), 0.5) over (partition by competition, season, is_final) as usual_meetings
    from judged
    where not has_lapsed
    group by competition, season, is_final, sides
)

select
    listing,
    concat(
        home_team, ' v ', away_team, ' was not played', coalesce(' on ' || date, ' in round ' || round),
        '. It is listed again later, and only that row counts'
    ) as reason
from judged
inner join pairs using (competition, season, is_final, sides)
-- A pair that is a meeting short without it has still to make it up.
where has_lapsed and turn < last_turn and meetings >= usual_meetings
