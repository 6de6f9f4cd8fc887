"""Which way round a table is. The rules and their weights are in `weighing.py`."""
