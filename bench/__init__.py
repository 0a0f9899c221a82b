"""Benchmarks. `make bench` runs them all; `make bench ONLY="engine coach"` runs some."""
