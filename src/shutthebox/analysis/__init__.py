"""Exact solvers, and what is built on them: the coach, bots, odds, simulation and review."""
