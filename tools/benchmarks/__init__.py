"""The parts of `tools/benchmark.py`. Each has a `measure` that yields rows."""
