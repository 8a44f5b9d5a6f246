with

played as (
    select * from {{ ref('int_meetings') }} where home_score is not null and not is_excluded
),

appearances as (
    select competition, season, date, round, source, unnest([home_team, away_team]) as team
    from played
),

-- Where a source has no rounds: the most matches that any team has played by the end of the day.
counted_rounds as (
    select
        competition,
        season,
        date,
        max(max(so_far)) over (partition by competition, season order by date) as round
    from (
        select *, count(*) over (partition by competition, season, team order by date) as so_far
        from appearances
        where round is null and date is not null
    )
    group by competition, season, date
),

guests as (
    select competition, season, team
    from appearances
    inner join counted_rounds using (competition, season, date)
    where source = 'football-data'
    group by all
    having min(counted_rounds.round) > {{ last_round_to_join() }}
)

select
    match_id,
    played.competition,
    played.season,
    season_label,
    cast(coalesce(played.round, counted_rounds.round, 1) as integer) as round,
    played.date,
    kickoff,
    home_team,
    away_team,

    home_score,
    away_score,
    home_score - away_score as margin,
    case when home_score > away_score then 'H' when home_score < away_score then 'A' else 'D' end
        as result,
    home_half_time_score,
    away_half_time_score,

    neutral,
    is_final,
    home_guest.team is not null or away_guest.team is not null as has_guest,
    venue,
    home_travels,
    away_travels,

    home_shots,
    away_shots,
    home_shots_on_target,
    away_shots_on_target,

    home_odds,
    draw_odds,
    away_odds,
    odds_source,
    home_closing_odds,
    draw_closing_odds,
    away_closing_odds,
    closing_odds_source,
    source,

    {{ total_and_handicap_odds() }}
from played
left join counted_rounds using (competition, season, date)
{% for side in ['home', 'away'] %}
left join guests as {{ side }}_guest
    on {{ side }}_guest.competition = played.competition
    and {{ side }}_guest.season = played.season
    and {{ side }}_guest.team = played.{{ side }}_team
{% endfor %}
