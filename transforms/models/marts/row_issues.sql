with

listings as (select * from {{ ref('int_listings') }}),

meetings as (select * from {{ ref('int_meetings') }}),

matches as (select * from {{ ref('matches') }}),

issues as (
    select competition, season, source, file, line, problem_kind as kind, problem as reason
    from listings where problem is not null and is_second_season is null

    union all
    select competition, season, source, file, min(line), 'second_season', problem
    from listings where problem is not null and is_second_season
    group by all

    union all
    select competition, season, source, file, line, 'set_aside', problem
    from {{ ref('int_afl_games') }} where problem is not null and not is_main

    union all
    select competition, season, source, file, line, 'doubt', doubt
    from meetings where doubt is not null

    union all
    select competition, season, source, file, line, kind, reason
    from meetings
    inner join (
        select listing, 'odd_date' as kind, reason from {{ ref('int_odd_dates') }}
        union all
        select listing, 'possible_repeat', reason from {{ ref('int_repeats') }}
    ) using (listing)
    where correction_reason is null

    union all
    select
        competition, season, source, file, line, 'odd_score',
        {{ match_in_words('meetings') }} || ' is an unlikely score. It is counted.'
        || ' A row in corrections.csv can change or confirm it'
    from meetings
    where correction_reason is null and source <> 'import' and if(
        source = 'football-data',
        greatest(home_score, away_score) > 10,
        least(home_score, away_score) = 0 or greatest(home_score, away_score) > 250
    )

    union all
    select
        competition, season, source, file, line, 'respelt',
        spelling || ' is counted as ' || team || ', ' || proof
        || '. A row in aliases.csv can confirm or change that'
    from (
        select *, 'whose place it takes in the fixtures' as proof from {{ ref('int_respellings') }}
        union all by name
        select *, 'whose number it has' as proof from {{ ref('int_squiggle_names') }}
    )
    where team is not null

    union all
    select
        competition, season, source, file, line, 'overdue',
        home_team || ' v ' || away_team || ' was due on ' || date || ' and has no result'
    from meetings where is_overdue

    union all
    select
        competition, season, source, file, line, 'guest',
        {{ match_in_words('meetings') }} || ' involves a club whose first match came after round {{ last_round_to_join() }}.'
        || ' As a play-off guest it is in no fit or ladder. If the name is a respelling,'
        || ' add it to aliases.csv'
    from meetings where match_id in (select match_id from matches where has_guest)

    union all
    select
        competition, season, if(correction_line is null, 'trueladder', 'user'),
        if(correction_line is null, 'shipped_corrections.csv', 'corrections.csv'), correction_line,
        if(is_excluded, 'excluded', 'corrected'),
        case
            when is_excluded then home_team || ' v ' || away_team || ' on ' || date || ' is excluded: '
            else 'Corrected to ' || {{ match_in_words('meetings') }} || ': '
        end || correction_reason
    from meetings where correction_reason is not null

    union all
    select
        competition, season, 'user', 'corrections.csv', correction_line, 'moved_correction',
        'The source has ' || home_team || ' v ' || away_team || ' on ' || date || ', not '
        || cast(date - cast(days_moved as integer) as varchar) || '. The correction is applied to that match'
    from meetings where days_moved <> 0 and correction_line is not null

    union all
    select competition, season, source, file, line, 'sources_disagree', reason
    from {{ ref('int_afl_disagreements') }}
)

select distinct * from issues where source = 'user' or not {{ is_supporting() }}
