"""Settling a stake."""

from collections.abc import Sequence


def settle(
    players: int, payers: Sequence[int], takers: Sequence[int], stake: int
) -> tuple[int, ...]:
    """Gives each seat's gain or loss when the `takers` share the stakes of the other `payers`.

    The takers come in playing order, and the earliest get any chips that do not divide evenly.
    """
    gains = [-stake if seat in payers and seat not in takers else 0 for seat in range(players)]
    share, odd = divmod(-sum(gains), len(takers))
    for turn, seat in enumerate(takers):
        gains[seat] = share + (turn < odd)
    return tuple(gains)
