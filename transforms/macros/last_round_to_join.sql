{# A football club whose first match comes after this round is a play-off guest. #}
{% macro last_round_to_join() -%}
    12
{%- endmacro %}
