"""Run each as `python -m benchmarks.NAME`. The figures are in docs/measurements.md."""

from facilitator.cli.main import limit_threads

# As the program does, and before numpy is imported.
limit_threads()
