# For running real dbt over a warehouse. dbt writes to a database of its own.
trueladder:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('TRUELADDER_DBT_DATABASE', 'dbt.duckdb') }}"
      attach:
        - path: "{{ env_var('TRUELADDER_HOME', 'data') }}/trueladder.duckdb"
          alias: warehouse
          read_only: true
