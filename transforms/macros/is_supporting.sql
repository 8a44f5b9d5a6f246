{# Whether a row's season was fetched only for other seasons' forecasts. #}
{% macro is_supporting() -%}
    ((competition, season) in (
        select (supporting.competition, supporting.season)
        from {{ source('sources', 'supporting_seasons') }} as supporting
    ))
{%- endmacro %}
