"""Every request. A function's docstring is its description in the API.

Each may be attempted several times, so it changes nothing but through its `Call`.
"""
