{# The columns of odds that end both `matches` and `fixtures`. #}
{% macro total_and_handicap_odds() -%}
    over_2_5_odds, under_2_5_odds, over_2_5_closing_odds, under_2_5_closing_odds,
    handicap, home_handicap_odds, away_handicap_odds,
    closing_handicap, home_handicap_closing_odds, away_handicap_closing_odds
{%- endmacro %}
