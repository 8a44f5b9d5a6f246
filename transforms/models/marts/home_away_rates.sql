with

counts as (
    select
        competition,
        season,
        team,
        count(*) filter (where ground = 'home') as home_matches,
        count(*) filter (where ground = 'home' and result = 'W') as home_wins,
        count(*) filter (where ground = 'away') as away_matches,
        count(*) filter (where ground = 'away' and result = 'W') as away_wins
    from {{ ref('team_matches') }}
    group by competition, season, team
),

rates as (
    select
        *,
        home_wins / nullif(home_matches, 0) as home_win_rate,
        away_wins / nullif(away_matches, 0) as away_win_rate
    from counts
)

select *, home_win_rate - away_win_rate as home_advantage from rates
