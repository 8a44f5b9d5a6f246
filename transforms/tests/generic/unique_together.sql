{% test unique_together(model, columns, among='true') %}
select * from {{ model }}
where {{ among }}
qualify count(*) over (partition by {{ columns | join(', ') }}) > 1
{% endtest %}
