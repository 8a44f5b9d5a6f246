with

appearances as (select * from {{ ref('int_appearances') }}),

names as (select competition, season, count(distinct team) as names from appearances group by all),

late as (
    select
        competition, season, team, min(date) as debut, count(*) filter (is_played) as results,
        min({'date': date, 'source': source, 'file': file, 'line': line}) as first_row,
        count(*) over (partition by competition, season) as late_names
    from appearances
    group by competition, season, team, started_by
    having debut > started_by
),

-- Play-off guests may meet each other while the league is still being played.
entries as (
    select
        late.*,
        min({'date': date, 'opponent': opponent})
            filter (rival.team is null or rival.debut < late.debut - 60) as entry
    from late
    inner join appearances using (competition, season, team)
    left join late as rival
        on rival.competition = late.competition and rival.season = late.season and rival.team = opponent
    group by all
),

clubs_then as (
    select
        entries.competition, entries.season, entries.team, other.team as club,
        count(*) as matches,
        count_if(other.date < coalesce(entry.date, debut)) as played,
        bool_or(other.team = entry.opponent) as is_opponent,
        bool_or(abs(other.date - coalesce(entry.date, debut)) <= 3) as plays_nearby
    from entries
    inner join appearances as other using (competition, season)
    where other.team <> entries.team
    group by all
    having played > 0
),

league_then as (
    select
        competition, season, team,
        count(*) as clubs_before,
        -- Those that are playing the same round.
        count_if(plays_nearby and opponent_played between played - 1 and matches - 1) as clubs_active,
        quantile_disc(played, 0.5) as rounds_before
    from (
        select *, max(played) filter (is_opponent) over arrival as opponent_played
        from clubs_then
        window arrival as (partition by competition, season, team)
        qualify played + 1 >= max(played) over arrival * 2 / 3
    )
    group by all
),

weighed as (
    select
        *,
        first_row.source <> 'football-data'
        or rounds_before < {{ last_round_to_join() }}  -- too early for a guest
        or rounds_before + if(entry is null, 5, 0)
        < coalesce(regular_matches + split_matches, coalesce(meetings, 1) * (clubs_before - 1)) as is_mid_season,
        -- A league of unknown size that other names also join late is taken to be still filling.
        coalesce(clubs - names between 0 and 4, late_names > 1) as has_room
    from entries
    inner join league_then using (competition, season, team)
    inner join names using (competition, season)
    left join {{ source('sources', 'season_formats') }} using (competition, season)
)

select
    competition, season, first_row.source, first_row.file, first_row.line, team as spelling, debut, results,
    clubs_active * 2 >= clubs_before as is_round_under_way,
    names - clubs as spare_names,
    -- Otherwise it may be a club that starts late.
    is_mid_season
    and (rounds_before >= {{ last_round_to_join() }} or coalesce(clubs_before = clubs, false)) as is_surplus
from weighed
where
    (is_mid_season or clubs_active >= greatest(clubs_before - 2, 2))
    -- In the first rounds, byes and postponements look like respellings.
    and (
        is_surplus
        or names = clubs + 1
        or greatest(rounds_before, results) >= if(has_room, 6, 3)
    )
    -- A name that is its own alias has been declared a club.
    and not exists (
        select 1 from {{ ref('team_aliases') }} as aliases
        inner join {{ source('main', 'competitions') }} as competitions using (country)
        where competitions.competition = weighed.competition
            and aliases.alias = weighed.team and aliases.team = weighed.team
    )
