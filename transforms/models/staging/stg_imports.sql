select
    'import' as source,
    *
from {{ source('sources', 'imports') }}
