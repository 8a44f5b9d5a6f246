select * from {{ ref('int_matches') }} where not {{ is_supporting() }}
