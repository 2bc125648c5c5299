"""Every speed figure: `python -m benchmarks.speed [CASE...]`."""
