"""Every request. A function's docstring is its description in the API.

A request may be attempted several times, so it must make every change through its `Call`.
"""
