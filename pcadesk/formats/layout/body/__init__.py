"""Which rows under a header are samples. It starts at `samples.py`."""
