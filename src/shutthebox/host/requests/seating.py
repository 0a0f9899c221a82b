"""Requests that make tables, and settle who plays at them."""

from typing import Annotated

from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.modes.mode import MAX_PLAYERS
from shutthebox.engine.options import Value
from shutthebox.engine.players import DEFAULT_NAME
from shutthebox.engine.record import Goal
from shutthebox.engine.rules import STANDARD, Rules
from shutthebox.host.call import Call
from shutthebox.host.declaring import request
from shutthebox.host.groups import Groups, Wanted
from shutthebox.host.requests.challenges import as_before, table_with_seed
from shutthebox.host.requests.finding import with_unused_code
from shutthebox.host.requests.playing import to_replay
from shutthebox.table import permissions
from shutthebox.table.commands import door, handover, next_game, seating, starting
from shutthebox.table.commands.seating import Player
from shutthebox.table.dice_kinds import DiceKind
from shutthebox.table.limits import Limit
from shutthebox.table.permissions import To
from shutthebox.table.person import Strategy
from shutthebox.table.refusals import NotNow, enforce
from shutthebox.table.table import Table
from shutthebox.table.view.shape import View
from shutthebox.text.message import t


def _notes(call: Call) -> starting.Notes:
    return {"date": call.caller.today}


@request("POST ", writes=True, rate="tables")
def make(
    call: Call,
    rules: dict[str, Value] | None = None,
    players: Annotated[tuple[Player, ...], Limit(0, MAX_PLAYERS)] = (),
    dice: DiceKind = "app",
    open: bool = False,
    led: bool = False,
    hints: bool | None = None,
    goal: Goal = "score",
    daily: str | None = None,
    group: Wanted | None = None,
    over_days: bool = False,
) -> View:
    """Makes a table, at which the caller holds the named seats. It starts unless it is `open`.

    Hints are on unless it is open. If it is `led`, only its maker runs it, as a teacher does.
    With a day such as 2026-12-25 in `daily`, it is that day's game. A device has one try at that:
    asking again gives the same table. A `group` is the caller's club or class, by its `name`.
    An open table that is played `over_days` waits a week for a seat, and not a minute.
    """
    if daily is not None:
        if len(players) != 1 or rules or open or led or hints or (dice, goal) != ("app", "score"):
            raise InvalidRules(
                "A daily game takes one person, and no rules, hints or other choices"
            )
        return call.show(_daily(call, players[0], daily))
    chosen = Rules.from_dict(rules) if rules else STANDARD
    table = with_unused_code(
        call,
        lambda: starting.make(
            call.device, players, _notes(call), chosen, dice, goal, open, hints, led
        ),
    )
    if over_days:
        table = starting.set_pace(table, call.device, over_days)
    return call.show(call.save(Groups(call).with_new(table, group) if group else table))


def _daily(call: Call, player: Player, day: str) -> Table:
    table = starting.make_daily(call.device, player, day, _notes(call))
    if tried := table_with_seed(call, day):
        return tried
    call.save_profile(call.profile())  # See `table_with_seed`.
    return call.save(as_before(call, table))


@request("POST /{id}/seats", writes=True)
def join(
    call: Call,
    id: str,
    name: str | None = None,
    bot: Strategy | None = None,
    unnamed: bool = False,
    newcomer: bool = False,
) -> View:
    """Sits down in the lobby or a game at own pace, or seats a bot. Asking again is harmless.

    A `newcomer` is refused if the name is here already, and waits for the next game if need be.
    At a `led` table, a name may have to wait for its maker: it is then among the view's `knocks`.
    """
    table, device = to_replay(call, id), call.device
    if not bot and door.must_knock(table, device, name or DEFAULT_NAME):
        return call.show(call.save(door.knock(table, device, name or DEFAULT_NAME)))
    table = door.without_knock(table, device)
    if newcomer and not bot:
        return call.show(call.save(seating.arrive(table, device, name or "")))
    return call.show(call.save(seating.join(table, device, Player(name, bot, unnamed))))


@request("POST /{id}/leave", writes=True)
def leave(call: Call, id: str, name: str) -> View:
    """Takes a seat out of the lobby: your own, a bot's, or any if you made the table."""
    table = call.table(id)
    waited_for = call.presence(table).waited_for
    after = seating.leave(table, call.device, name, waited_for)
    if after is not table:
        after = door.after_taking_out(table, after, call.device, table.evening.called(name))
    return call.show(call.save(after))


@request(writes=True)
def deal_in(call: Call, id: str, person: str) -> View:
    """Brings back someone who is sitting out."""
    return call.show(call.save(seating.deal_in(to_replay(call, id), call.device, person)))


@request(writes=True)
def rename(call: Call, id: str, person: str, to: str) -> View:
    """Corrects a name, in all of the evening's games."""
    return call.show(
        call.save(seating.rename(to_replay(call, id), call.device, person, to, call.now))
    )


@request(writes=True)
def change_rules(call: Call, id: str, rules: dict[str, Value], dice: DiceKind, hints: bool) -> View:
    """Changes what a lobby will play."""
    after = starting.change_rules(call.table(id), call.device, Rules.from_dict(rules), dice, hints)
    return call.show(call.save(after))


@request(writes=True)
def set_pace(call: Call, id: str, over_days: bool) -> View:
    return call.show(call.save(starting.set_pace(call.table(id), call.device, over_days)))


@request("POST /{id}/start", writes=True)
def start(call: Call, id: str) -> View:
    """Starts a lobby's game. Its maker may, and so may any player unless the table is `led`."""
    return call.show(call.save(starting.start(call.table(id), call.device, _notes(call))))


@request(writes=True)
def choose_starter(call: Call, id: str, person: str) -> View:
    """Says who is to have the first turn of a kept score."""
    return call.show(call.save(starting.choose_starter(call.table(id), call.device, person)))


@request("POST /{id}/seats/{seat}", writes=True)
def hand_over(call: Call, id: str, seat: int, to: To, person: str | None = None) -> View:
    """Gives a seat away, or takes one.

    You may give away your own seat or a `replaceable` one, and the table's maker may give away any.
    Seats move up if someone goes `home` in the roll-off, so you may say which `person` you mean.
    """
    table = to_replay(call, id)
    if person and table.seat_of.get(person) != seat:
        raise NotNow(t("That player is no longer here"))
    waited_for = call.presence(table).waited_for
    after = handover.hand_over(table, call.device, seat, to, waited_for)
    if after is not table and to in ("home", "gone"):
        after = door.after_taking_out(table, after, call.device, table.players[seat])
    return call.show(call.save(after))


@request("POST /{id}/rematch", writes=True, rate="tables")
def rematch(
    call: Call, id: str, lobby: bool = False, play_off: bool = False, pass_start: bool = False
) -> View:
    """Gives the next table, with the same rules and everyone's chips. Everyone gets the same one.

    With `lobby` it waits to be started. A `play_off` is one round between those who tied.
    With `pass_start`, the seats of a kept score move round by one, so that the next player starts.
    """
    table, device, notes = call.table(id), call.device, _notes(call)
    following = call.table(table.following) if table.following else None
    if play_off and not table.stands:
        return call.show(call.save(next_game.play_off(table, following, device, notes, pass_start)))
    if following:
        enforce(permissions.why_not_have_a_say(table, device))
        return call.show(following)
    return call.show(call.save(next_game.rematch(table, device, notes, lobby, pass_start)))


@request(writes=True)
def go_back(call: Call, id: str) -> View:
    """Withdraws a rematch that nobody has played in, and gives the game before it."""
    table = call.table(id)
    enforce(permissions.why_not_go_back(table, call.device))
    previous = call.table(str(table.previous))
    return call.show(call.save(next_game.go_back(table, previous, call.device)))
