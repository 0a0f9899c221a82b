"""Commands that make a table, and settle who is to play at it.

Like those in `playing`, each gives the next revision, or the same table if there is nothing to do.
`notes` are what a front end wants a new game's record to hold, such as the date.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from shutthebox.analysis.strategies import STRATEGIES, check_strategy
from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.game import check_whole_turns
from shutthebox.engine.modes.mode import MAX_PLAYERS
from shutthebox.engine.players import (
    DEFAULT_NAME,
    check_count,
    check_newcomer,
    loosely,
    unused_name,
)
from shutthebox.engine.record import Record, check_goal, check_lone_goal
from shutthebox.engine.rules import STANDARD, Rules
from shutthebox.table import bench, daily
from shutthebox.table.occupant import Occupant
from shutthebox.table.refusals import NotNow
from shutthebox.table.table import DICE_KINDS, Table
from shutthebox.text.message import Text, t
from shutthebox.text.names import called
from shutthebox.text.safe import quoted
from shutthebox.text.values import either

Notes = Mapping[str, Any]


class Player(NamedTuple):
    """A person's name; or a bot's strategy, with a name if you like; or a person with no name."""

    name: str | None = None
    bot: str | None = None
    unnamed: bool = False


def make(
    device: str,
    players: Sequence[Player],
    notes: Notes,
    rules: Rules = STANDARD,
    dice_kind: str = "app",
    goal: str = "score",
    open: bool = False,
    hints: bool | None = None,
    led: bool = False,
) -> Table:
    """The device holds the people's seats. The game starts at once, unless the table is open."""
    check_goal(goal)
    rules = rules_for(dice_kind, rules)
    if not open:
        check_count(rules, len(players))
        check_lone_goal(goal, len(players))
    table = Table(
        rules, dice_kind, goal, not open if hints is None else hints, open, device, led=led
    )
    for player in players:
        table = _seat(table, device, player)
    return table if open else begin(table, notes)


def make_daily(device: str, player: Player, day: str, notes: Notes) -> Table:
    """Its id follows from the device and the day, so that there is only one try."""
    daily.check_day(day)
    if player.bot:
        raise InvalidRules(t("The day's game is for one person"))
    table = make(device, [player], {**notes, daily.KEY: day}, daily.RULES, hints=False)
    return replace(
        table, id=daily.id_prefix(day) + sha256(f"{device} {day}".encode()).hexdigest()[:22]
    )


def rules_for(dice_kind: str, rules: Rules) -> Rules:
    if dice_kind not in DICE_KINDS:
        unknown = t("The dice must be {allowed}, not {value}", allowed=either(DICE_KINDS))
        raise InvalidRules(unknown.given(value=quoted(dice_kind)))
    if dice_kind != "score-only":
        return rules
    check_whole_turns(rules)
    return replace(rules, first="listed")  # Those who keep only the score have settled who starts.


def _check_lobby(table: Table, refusal: Text) -> None:
    if table.record:
        raise NotNow(refusal)
    table.check_latest()


def change_rules(table: Table, device: str, rules: Rules, dice_kind: str, hints: bool) -> Table:
    table.check_lead(device)
    _check_lobby(table, t("The game has started, so its rules stand"))
    rules = rules_for(dice_kind, rules)
    return replace(table, rules=rules, dice_kind=dice_kind, hints=hints).revised()


def join(table: Table, device: str, player: Player) -> Table:
    """The same device asking again, as it does when an answer is lost, changes nothing."""
    if player.bot or not table.takes_latecomers:
        _check_lobby(table, t("The game has started, but you can watch"))
    if not player.bot and player.name in [table.names[seat] for seat in table.seats_of(device)]:
        return table
    return _seat(table, device, player).revised()


def _seat(table: Table, device: str, player: Player) -> Table:
    if not table.open:
        table.check_say(device)
    table, occupant = _newcomer(table, device, player)
    return _seated(table, occupant)


def _seated(table: Table, occupant: Occupant) -> Table:
    if table.full:
        raise NotNow(t("Every seat is taken"))
    table = replace(table, occupants=(*table.occupants, occupant))
    return table.with_note("goal", None).with_players_as_seated() if table.record else table


def _newcomer(table: Table, device: str, player: Player) -> tuple[Table, Occupant]:
    """A name that has been sitting out comes off the bench, with its chips."""
    name, bot = player.name, player.bot
    taken = table.names + [each.name for each in table.bench if not each.sitting_out]
    if bot:
        table.check_lead(device)
        usual = str(STRATEGIES[check_strategy(bot)])
        name = unused_name(usual, taken) if name is None else name
    unnamed = player.unnamed and name is None
    name = check_newcomer(DEFAULT_NAME if unnamed else name, taken)
    before = bench.find(table, name)
    before = (
        before
        if before and before.sitting_out and (before.name == name or table.previous)
        else None
    )
    # Its spelling stands too, since that is how a correction finds those chips.
    name, chips = (before.name, before.carried) if before else (name, 0)
    occupant = Occupant(name, None if bot else device, bot, unnamed, carried=chips)
    return bench.without(table, before), occupant


def deal_in(table: Table, device: str, name: str, own: bool = True) -> Table:
    """Seats a name now if it can, and else in the next game.

    It plays on this device if it is that device's `own`, and otherwise where it last played.
    """
    table.check_latest()
    if not table.open:
        table.check_say(device)
    everyone = (*table.occupants, *table.bench)
    alike = [each for each in everyone if loosely(each.name) == loosely(name)]
    known = min(alike, key=lambda each: each.name != name, default=None)
    if not own and not (known and known.device == device):
        table.check_lead(device)
    if known and (known.device == device or not own):
        return _deal_in_again(table, known)
    if known and not known.sitting_out:
        raise InvalidRules(t("{name} is here already: add an initial", name=called(known.name)))
    if _seats_now(table):
        return join(table, device, Player(name))
    if sum(not each.sitting_out for each in everyone) >= MAX_PLAYERS:
        raise NotNow(t("Every seat is taken"))
    table, occupant = _newcomer(table, device, Player(name))
    return bench.with_more(table, [occupant]).revised()


def _seats_now(table: Table) -> bool:
    return not table.record or (table.takes_latecomers and not table.full)


def _deal_in_again(table: Table, known: Occupant) -> Table:
    back = replace(known, sitting_out=False)
    if known in table.occupants:
        seat = table.occupants.index(known)
        return table.with_occupant(seat, back).revised() if known.sitting_out else table
    table = bench.without(table, known)
    return (_seated(table, back) if _seats_now(table) else bench.with_more(table, [back])).revised()


def leave(table: Table, device: str, name: str, replaceable: Collection[int] = ()) -> Table:
    """Anyone with a say may clear a bot's seat or a `replaceable` one, and the maker any."""
    waiting = next((each for each in table.bench if each.name == name), None)
    if waiting and device in (waiting.device, table.maker):
        resting = replace(waiting, sitting_out=True)
        return bench.with_more(bench.without(table, waiting), [resting]).revised()
    table.check_say(device)
    _check_lobby(table, t("The game has started: hand the seat to a bot instead"))
    if name not in table.names:
        return table.revised()
    occupant = table.occupants[seat := table.names.index(name)]
    if not ((occupant.bot and table.leads(device)) or device == table.maker or seat in replaceable):
        table.check_own(device, seat)
    after = bench.send_to(table, seat).revised()
    if occupant.device in (device, None):
        return after
    return after.remarking(table.name_at(device), "removed", name)


def start(table: Table, device: str, notes: Notes) -> Table:
    table.check_lead(device)
    if table.record:
        return table
    table.check_latest()
    return begin(table, notes).revised()


def begin(table: Table, notes: Notes) -> Table:
    """A new game for those who are seated."""
    goal = check_goal(table.goal if len(table.occupants) == 1 else "score")
    record = Record.new(table.names, table.rules, goal=goal)
    notes = {"dice": table.dice_kind, **record.notes, **notes}
    bots = {seat: {"bot": each.bot} for seat, each in enumerate(table.occupants) if each.bot}
    return replace(table, remarks=()).with_record(replace(record, notes=notes, player_notes=bots))
