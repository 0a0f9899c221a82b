"""The host inside a browser's worker. The page's own thread keeps the store and the timers.

Nothing here is more than a cache. So any worker can answer any call, and a call that dies with its
worker can be made again.
"""
