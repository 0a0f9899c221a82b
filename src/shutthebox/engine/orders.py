"""The orders of play: how the dice pass between those whose turns are not over."""

from typing import NamedTuple


class Order(NamedTuple):
    whole_turns: bool = False  # a player keeps the dice, and the box, until the turn is over
    at_once: bool = False  # everyone has dice


ORDERS = {
    "turns": Order(whole_turns=True),
    "throws": Order(),
    "together": Order(at_once=True),
    "own-pace": Order(at_once=True),
}
