"""Everything that happens round a game: people, their evening, its tables and their seats.

There is no transport here, and no storage, thread or clock. A front end brings those, and the dice.
"""
