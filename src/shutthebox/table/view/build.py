"""The one place where a table becomes something that a device may see.

A front end needs no rule to draw a view, and hides none of it: what a viewer may not see is not
put in.
"""

from collections.abc import Sequence
from dataclasses import replace

from shutthebox.engine import story
from shutthebox.engine.actions import WholeTurn, score_of
from shutthebox.engine.box import fresh_box, full_box, numbers_made, without
from shutthebox.engine.game import Game
from shutthebox.engine.modes import mode_of
from shutthebox.engine.orders import ORDERS
from shutthebox.engine.rules import Rules
from shutthebox.engine.state import Seat
from shutthebox.table import permissions
from shutthebox.table.attendance import Presence
from shutthebox.table.commands.sums import other_ways, throw_to_answer
from shutthebox.table.evening import moment
from shutthebox.table.recent import LastMove
from shutthebox.table.table import ENDED_WORDS, Table
from shutthebox.table.view import captions, offers, shape
from shutthebox.table.view.sight import Sight, sight_of
from shutthebox.table.view.standings import challenge_view
from shutthebox.text.catalogue import ENGLISH, Catalogue
from shutthebox.text.message import Text
from shutthebox.text.subject import Cast
from shutthebox.text.values import joined

_EVERYONE_HERE = Presence()
_OF_ONE_BOX = ("roll-off", "throw", "flip", "stuck", "shut", "score", "extra-turn", "leave")


def view(
    table: Table,
    device: str,
    catalogue: Catalogue = ENGLISH,
    presence: Presence = _EVERYONE_HERE,
    shared: shape.SharedView | None = None,
) -> shape.View:
    """Gives a table as one device sees it. A `shared` part made earlier saves time."""
    shared = shared or shared_view(table, sight_of(table, device), catalogue)
    by_id, projector = table.evening.by_id, permissions.is_projector(table, device)
    return {
        **shared,
        **heartbeat(table, device, presence),
        "yours": table.seats_of(device),
        "benched": [
            n for n, e in enumerate(shared["bench"]) if by_id[e["person"]].device == device
        ],
        "lost": [seat for seat, each in enumerate(table.players) if each.former == device],
        "maker": device == table.evening.maker,
        "leads": not permissions.why_not_lead(table, device),
        "pupil": not (projector or permissions.sees_everything(table, device)),
        "projector": projector,
        "barred": device in table.evening.barred,
        "knocks": [
            {"id": each.id, "name": each.name, "known": bool(table.evening.called(each.name))}
            for each in table.evening.knocks
            if device in (each.device, table.evening.maker)
        ],
        "group": table.evening.groups.get(device),
    }


def heartbeat(table: Table, device: str, presence: Presence) -> shape.Heartbeat:
    return {
        "away": presence.away,
        "replaceable": presence.waited_for,
        "enterable": presence.enterable,
        "maker_here": presence.maker_here,
        "may": offers.for_table(table, device, presence.waited_for),
        "offers": offers.for_people(table, device, presence.waited_for),
    }


def shared_view(table: Table, sight: Sight | None, catalogue: Catalogue) -> shape.SharedView:
    evening, rules, game = table.evening, table.rules, table.record.game if table.record else None
    scored = [not sight or each.person in sight.scores for each in table.seats]
    places = mode_of(rules).places(game) if game else [1] * len(scored)
    chips = evening.chips_before(table.id)
    you = None if table.you is None else table.names[table.you]
    own_names = {evening.by_id[each].name for each in sight.scores} if sight else None

    def if_scored(values: Sequence[int | None]) -> tuple[int | None, ...]:
        if not sight:
            return tuple(values)
        return tuple(each if seen else None for each, seen in zip(values, scored, strict=True))

    return {
        **_story(table, None if sight else game, catalogue),
        **(_latest_seen(table, sight, catalogue) if sight else _latest(table, catalogue)),
        "id": table.id,
        "revision": table.revision,
        "status": table.status,
        "over": table.status == "over",
        "totals": if_scored(game.totals if game else [0] * len(scored)),
        "chips": if_scored(table.chips),
        "to_move": tuple(seat for seat in table.to_move if not sight or seat in sight.boxes),
        "seats": [
            _seat(table, seat, sight, places[seat], catalogue) for seat in range(len(scored))
        ],
        "sheet": _sheet(table, sight, [if_scored(row) for row in table.recent.sheet(game)])
        if game
        else [],
        "bench": [
            {
                "person": e.id,
                "name": e.name,
                "colour": evening.colours[e.id],
                "sums": evening.does_sums(e),
                "chips": chips[e.id],
                "sitting_out": e.sitting_out,
            }
            for e in table.bench
            if (not sight or e.id in sight.scores)
            and (chips[e.id] or not (e.removed or (e.bot and e.sitting_out)))
        ],
        "remarks": [
            {
                "revision": each.revision,
                "kind": each.kind,
                "player": each.player,
                "words": each.text(not evening.open, you).words(catalogue),
            }
            for each in table.remarks
            if own_names is None or each.player in own_names
        ],
        "rules": rules.to_dict(),
        "layout": _layout(rules, len(scored), catalogue),
        "tiles": full_box(rules),
        "fresh": fresh_box(rules),
        "dice": table.dice_kind,
        "hints": table.hints,
        "open": evening.open,
        "day": table.day,
        "challenge": challenge_view(table),
        "led": evening.led,
        "sums": evening.sums,
        "ranking": evening.ranking,
        "door_closed": evening.door_closed,
        "over_days": evening.over_days,
        "dated": moment(evening.dated) if evening.dated else None,
        "finished": table.stamp.finished if table.status == "over" else None,
        "takes_latecomers": table.takes_latecomers and not table.full,
        "full": table.full,
        "roll_off": bool(game and game.contenders and table.to_move),
        "play_off": bool(table.play_off),
        "previous": table.previous,
        # A day's card stays where it is, whatever was played after it.
        "rematch": None if table.day else table.following,
        "stands": table.stands,
    }


def _sheet(
    table: Table, sight: Sight | None, rows: list[tuple[int | None, ...]]
) -> list[tuple[int | None, ...]]:
    """Leaves out the rounds that only unseen players have begun."""
    if not sight:
        return rows
    seats = table.record_so_far().game.seats
    begun = [seats[seat].turns + (seat in table.to_move) for seat in sight.boxes]
    return rows[: max(begun, default=0)]


def _layout(rules: Rules, players: int, catalogue: Catalogue) -> shape.Layout:
    mode, order = mode_of(rules), ORDERS[rules.order]
    return {
        "scored": mode.scored,
        "score_label": _words(mode.score_label, catalogue),
        "several_rounds": mode.scored and mode.rounds(rules) != 1,
        "rounds": mode.rounds(rules),
        "for_chips": rules.stake > 0,
        "for_points": mode.for_points,
        "shared_box": mode.shared_box,
        "box_each": players > 1 and (mode.lasting_boxes or not order.whole_turns),
        "at_once": order.at_once,
        "own_pace": mode.own_pace,
    }


def _story(table: Table, game: Game | None, catalogue: Catalogue) -> shape.Story:
    """Tells how the players stand. It is empty with no `game`: in the lobby, or if unseen."""
    held = (each for each in table.held if game and each.could_count(game))
    return {
        "winners": table.outcome.winners if game and table.outcome else (),
        "round_winners": table.recent.round_winners if game else (),
        "starter": game.order[0] if game and game.order else None,
        "stage": _words(
            story.stage(game, table.you) if game and table.to_move else None, catalogue
        ),
        "ending": _words(ending(table) if game else None, catalogue),
        "log": [(number, news.words(catalogue)) for number, news in _log(table)] if game else [],
        "reckoning": _words(joined(story.reckoning(game, table.you)) if game else None, catalogue),
        "held": [
            (each.round, each.turn_of, score_of(table.rules, each.action))
            for each in held
            if isinstance(each.action, WholeTurn)
        ],
    }


def ending(table: Table) -> Text | None:
    if not table.outcome:
        return ENDED_WORDS if table.ended_early else None
    cast = Cast(table.names, table.you)
    return story.result(table.rules, table.outcome, table.record_so_far().game.totals, cast)


def _log(table: Table) -> list[tuple[int, Text]]:
    """Lists the latest actions' numbers and news. That of the last says how the game ended."""
    log = list(table.recent.log)
    if table.outcome and (words := ending(table)):
        number, news = log.pop()
        log.append((number, joined([news, words])))
    return log


def _latest(table: Table, catalogue: Catalogue) -> shape.Latest:
    if not table.actions:
        return {"actions": 0, "actor": None, "events": [], "news": ""}
    game = table.record_so_far().game
    _, news = table.recent.log[-1]
    return {
        "actions": len(table.actions),
        "actor": table.actions[-1].seat,
        "events": [event.kind for event in game.events],
        "news": news.words(catalogue),
    }


def _latest_seen(table: Table, sight: Sight, catalogue: Catalogue) -> shape.Latest:
    """Tells of the latest action at a box that the viewer may see, but not of its effects.

    An effect on other players, such as who won the round, would give away their scores.
    """
    moves = {seat: table.recent.moves[seat] for seat in sight.boxes if table.record}
    if not (actions := sum(move.made for move in moves.values())):
        return {"actions": 0, "actor": None, "events": [], "news": ""}
    actor = max(moves, key=lambda seat: moves[seat].number)
    own = tuple(e for e in moves[actor].events if e.kind in _OF_ONE_BOX and e.seats == (actor,))
    told = own if table.seats[actor].person in sight.scores else ()
    news = joined(story.news(replace(table.record_so_far().game, events=told), table.you))
    events: list[str] = [event.kind for event in own]
    return {"actions": actions, "actor": actor, "events": events, "news": news.words(catalogue)}


def _seat(
    table: Table, seat: int, sight: Sight | None, place: int, catalogue: Catalogue
) -> shape.SeatView:
    member, game = table.players[seat], table.record.game if table.record else None
    boxed, scored = (seat in sight.boxes, member.id in sight.scores) if sight else (True, True)
    box = _box(table, seat, game if boxed else None, catalogue)
    return {
        **box,
        "scoring": box["scoring"] if scored else "",
        "step": table.seats[seat].step if boxed else 0,
        "person": member.id,
        "name": member.name,
        "colour": table.evening.colours[member.id],
        "sums": table.does_sums(seat),
        "unnamed": member.unnamed,
        "held_by": _holder(table, seat),
        "free": member.free,
        "sitting_out": member.sitting_out,
        "removed": member.removed,
        "last_score": table.recent.moves[seat].last_score if game and scored else None,
        "score": game.seats[seat].score if game and scored else None,
        "shown_score": mode_of(table.rules).shown_score(game, seat) if game and scored else None,
        "place": None if sight else place,
    }


def _holder(table: Table, seat: int) -> shape.Holder:
    member = table.players[seat]
    if member.bot or table.seats[seat].lent:
        return "bot" if member.bot else "stand-in"
    return "device" if member.device else "nobody"


def _box(table: Table, seat: int, game: Game | None, catalogue: Catalogue) -> shape.SeatBox:
    """Describes a seat's box. It is a fresh box with no `game`: in the lobby, or if unseen."""
    rules, state, last = table.rules, Seat(fresh_box(table.rules)), LastMove()
    answering, due, whole_turn = False, False, False
    if game:
        state, last, dice = game.seats[seat], table.recent.moves[seat], throw_to_answer(table, seat)
        answering, due = bool(dice), seat in table.to_move
        whole_turn = table.enters_whole_turn(seat)
        if due and table.seats[seat].stuck_on:
            state, last, due = state._replace(dice=dice), LastMove(), False
    ways = []
    if game and last.flipped and table.does_sums(seat):
        left = game.to_flip(seat) if last.left is None else last.left
        ways = other_ways(rules, left, last.flipped, state.dice)
    throws = game.throws(seat) if game and due and not whole_turn else ()
    usual = needed = None
    if game and throws:
        usual = captions.usual_throw(throws, to_flip := game.to_flip(seat), table.goal)
        if table.hints and not table.does_sums(seat):
            needed = captions.throws_needed(rules, to_flip, usual)
    why_stuck = scoring = None
    if game and last.left is not None and state.dice and not last.flipped:
        unflipped = without(full_box(rules), last.left) if game.opens(seat) else last.left
        why_stuck = captions.why_stuck(rules, unflipped, state.dice)
        scoring = captions.scoring(rules, last.left)
    made = numbers_made(rules.operations, state.dice) if state.dice else {}
    return {
        "whole_turn": whole_turn,
        "throws": throws,
        "usual_throw": usual,
        "needed": _words(needed, catalogue),
        "flips": game.flips(seat) if game and due else (),
        "open": state.open,
        "dice": state.dice,
        "makes": list(made.items()) if len(made) > 1 else [],
        "answering": answering,
        "flipped": last.flipped,
        "other_ways": ways,
        "left": last.left,
        "why_stuck": _words(why_stuck, catalogue),
        "scoring": _words(scoring, catalogue),
        "turns": state.turns,
        "out": state.out,
        "gone": state.gone,
        "still_plays": bool(game) and table.still_plays(seat),
        "opens": bool(game and game.opens(seat)),
        "role": _words(mode_of(rules).role(game, seat) if game else None, catalogue),
    }


def _words(text: Text | None, catalogue: Catalogue) -> str:
    return text.words(catalogue) if text else ""
