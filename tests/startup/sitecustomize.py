"""Python runs this at the start of each process of the suite, since conftest.py puts it on the path.

Prefect and dbt make a million objects on import. Like the command, search them for garbage seldom.
"""

import gc

gc.set_threshold(200_000, 20, 50)
