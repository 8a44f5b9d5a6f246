with

played as (
    select
        *,
        least(home_team, away_team) as first_club,
        greatest(home_team, away_team) as second_club,
        case when home_team < away_team then home_score else away_score end as first_score,
        case when home_team < away_team then away_score else home_score end as second_score
    from {{ ref('int_afl_games') }}
    where home_score is not null
),

-- One copy may be older than the other, so only the days that both have finished are compared.
overlap as (
    select competition, season, min(last_day) as last_day
    from (select competition, season, source, max(date) as last_day from played group by all)
    group by all
    having count(*) = 2
),

main as (select * from played where is_main),

other as (select * from played where not is_main),

paired as (
    select
        coalesce(main.competition, other.competition) as competition,
        coalesce(main.season, other.season) as season,
        coalesce(other.source, main.source) as source,
        coalesce(other.file, main.file) as file,
        coalesce(other.line, main.line) as line,
        case when main.date is null or other.date is null then coalesce(main.date, other.date) end
            as unpaired_on,
        case
            when other.date is null then 'Only ' || main.source || ' lists ' || {{ match_in_words('main') }}
            when main.date is null
                then 'Only ' || other.source || ' lists ' || {{ match_in_words('other') }}
                || ', so it is not counted'
            when main.date <> other.date
                or main.first_score <> other.first_score
                or main.second_score <> other.second_score
                -- In finals the first name may be the winner's, which is no disagreement.
                or (main.home_team <> other.home_team and not main.is_final)
                then other.source || ' has ' || {{ match_in_words('other') }} || ', but '
                || main.source || ' has ' || {{ match_in_words('main') }} || ', which is used'
        end as reason
    from main
    full join other
        on main.competition = other.competition
        and main.season = other.season
        and main.first_club = other.first_club
        and main.second_club = other.second_club
        and abs(main.date - other.date) <= 3  -- a replay comes a week later
)

select paired.* exclude (unpaired_on)
from paired
inner join overlap using (competition, season)
where reason is not null and coalesce(unpaired_on < last_day, true)
