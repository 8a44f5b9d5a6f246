with

named as ({{ respelt(ref('int_offered'), ref('int_respellings')) }}),

unknown_names as (
    select (competition, season, spelling) from {{ ref('int_respellings') }} where team is null
),

faults as (
    select listing, 'misdated' as kind, reason from {{ ref('int_odd_dates') }} where is_misdated
    union all
    select listing, 'repeat', reason from {{ ref('int_repeats') }} where is_repeat
    union all
    select listing, 'rescheduled', reason from {{ ref('int_rescheduled') }}
    union all
    select listing, 'set_aside', home_team || ' v ' || away_team || ' names a club that is not in the league'
    from {{ ref('int_offered') }}
    where home_score is null and problem is null and (
        (competition, season, home_team) in (from unknown_names)
        or (competition, season, away_team) in (from unknown_names)
    )
),

corrected as (
    select
        named.* replace (
            coalesce(corrections.home_score, named.home_score) as home_score,
            coalesce(corrections.away_score, named.away_score) as away_score,
            case when corrections.reason is null then coalesce(named.problem, faults.reason) end as problem
        ),
        coalesce(faults.kind, 'set_aside') as problem_kind,
        corrections.line as correction_line,
        corrections.reason as correction_reason,
        corrections.days_moved,
        corrections.reason is not null and corrections.home_score is null as is_excluded
    from named
    left join faults using (listing)
    left join {{ ref('int_corrections') }} as corrections using (listing)
),

-- League sides never meet twice in a day. In a user's file they may, so its repeats all count.
repeats as (
    select listing
    from corrected
    where source <> 'import' and problem is null
    qualify row_number() over (
        partition by file, competition, season, date, home_team, away_team, home_score, away_score
        order by position
    ) > 1
)

select
    corrected.* replace (
        case
            when repeats.listing is null then problem
            else home_team || ' v ' || away_team || ' repeats an earlier row'
        end as problem
    )
from corrected
left join repeats using (listing)
