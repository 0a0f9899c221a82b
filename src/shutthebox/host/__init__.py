"""The one host of tables, for the server and the app alike. It has no I/O, threads or clock.

`Host.answer` takes a request, its caller, what has been loaded and the time. It gives either what
else it `Needs`, or an `Outcome`: the reply, the writes, who must be told, and what to ask later.
"""
