with

added as (select * from {{ source('sources', 'user_aliases') }}),

-- The user's row wins where it names the same alias, or turns a shipped one around.
shipped as (
    select * from {{ ref('club_aliases') }} as shipped
    anti join added
        on added.country = shipped.country
        and (
            lower(added.alias) = lower(shipped.alias)
            or (lower(added.alias) = lower(shipped.team) and lower(added.team) = lower(shipped.alias))
        )
),

aliases as (
    select country, alias, team from added
    union all
    select country, alias, team from shipped
)

-- A row from one list may lead to an alias in the other.
select aliases.country, aliases.alias, coalesce(onward.team, aliases.team) as team
from aliases
left join aliases as onward
    on onward.country = aliases.country and lower(onward.alias) = lower(aliases.team)
