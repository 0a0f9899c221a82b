"""Shut the Box: the rules, a perfect coach and exact odds."""

__version__ = "1.0.0"
