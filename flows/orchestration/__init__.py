"""How the flows run on Prefect: its server, the schedule and notifications.

Prefect reads its settings once, when it is imported, so whatever chooses them (`connection`,
`environment`, `server`, `presence`, `schedule`) does not import it.
"""
