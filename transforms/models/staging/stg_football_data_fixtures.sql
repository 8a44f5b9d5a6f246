select
    'football-data' as source,
    line as position,
    true as from_fixtures_file,
    *
from {{ source('sources', 'football_data_fixtures') }}
