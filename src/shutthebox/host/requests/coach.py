"""Requests that need the solvers, and so NumPy. This module is imported only for one of them."""

from contextlib import suppress
from typing import Annotated, Literal, TypedDict, cast

from shutthebox.analysis import coach, thumb
from shutthebox.analysis.solver import aims
from shutthebox.engine import recordfile
from shutthebox.engine.modes import mode_of
from shutthebox.engine.rules import STANDARD, Rules
from shutthebox.host import rows
from shutthebox.host.call import Call
from shutthebox.host.declaring import request
from shutthebox.host.reading import REPLAY, REVIEW, Unreadable, parsed
from shutthebox.host.requests.history import counted
from shutthebox.host.requests.playing import to_look_back_on, to_replay
from shutthebox.reports import card as cards
from shutthebox.reports import class_results
from shutthebox.reports import odds as explorer
from shutthebox.reports import practice as puzzles
from shutthebox.reports import pupil_review as pupils
from shutthebox.reports.history import judged
from shutthebox.reports.history.overview import unjudged
from shutthebox.reports.play_well import PlayWell, card_for, prepare
from shutthebox.reports.review import Report, report
from shutthebox.table import permissions
from shutthebox.table.formats import saved_game
from shutthebox.table.formats.backup import Practice
from shutthebox.table.group import Group
from shutthebox.table.limits import Id, Limit
from shutthebox.table.person import Strategy
from shutthebox.table.refusals import enforce
from shutthebox.table.table import Table
from shutthebox.table.view.build import ending
from shutthebox.table.view.shape import Advice
from shutthebox.table.view.sight import own_game

_BYTES_AN_ACTION = 25  # in a record's file


def _to_review(call: Call, id: str) -> Table:
    enforce(permissions.why_not_review(call.table(id)))
    return to_look_back_on(call, id)


@request("GET /{id}/hint")
def hint(call: Call, id: str, seat: int) -> Advice:
    """Gives the coach's ranking of a seat's choices. The first in a large game can take seconds."""
    table, catalogue = call.table(id), call.caller.catalogue
    enforce(permissions.why_not_hint(table, call.device, seat))
    game = (record := table.record_in_play()).game
    if permissions.sees_everything(table, call.device) or mode_of(table.rules).shared_box:
        call.solved(record)
        call.takes(0.01)
        advice = coach.hint(game, seat, record.goal, catalogue)
    else:  # A pupil's chance of winning would give the others' scores away.
        call.takes(0.1)
        dice = game.seats[game.check_seat(seat)].dice if game.flips(seat) else ()
        advice = coach.advise_box(table.rules, game.to_flip(seat), dice, "score", catalogue)
    return cast(Advice, advice.to_dict() | {"lines": list(advice.lines)})


@request()
def review(call: Call, id: str) -> Report:
    """Sets a game's luck against its choices."""
    table = _to_review(call, id)
    record, led = saved_game.to_record(table), table is call.table(id) and table.evening.led
    call.solved(record.first(0))
    call.takes(REVIEW * len(record.actions))
    return call.remembered(
        f"review {id}",
        (record, table.you, led),
        len(record.actions),
        lambda: report(record, call.review(record), table.you, led, ending(table)),
    )


@request()
def pupil_review(call: Call, id: str) -> pupils.PupilReview:
    """Tells a child how they chose, in their own turns."""
    enforce(permissions.why_not_review(call.table(id)))
    record = own_game(to_replay(call, id), call.device).record_so_far()
    return pupils.pupil_review(record, call.review(record))


@request(takes_file=True)
def review_file(call: Call) -> Report:
    """Sets a saved game's luck against its choices."""
    call.takes(0.01 + REPLAY * len(call.file) / _BYTES_AN_ACTION)
    record = call.once("record", lambda: recordfile.loads_upload(call.file))
    return report(record, call.review(record), saved_game.you_in(record))


@request()
def card(call: Call, id: str) -> cards.Card:
    """Gives the result card of a game alone."""
    table = _to_review(call, id)
    tries = [each.as_try for each in call.entries(f"days {call.device}")] if table.day else []
    games = counted(call)
    return cards.card(table, call.review(table.record_so_far()), games, tries)


@request()
def results(call: Call, id: str) -> class_results.Results:
    """Adds up what a whole table threw and scored. Only its maker is given names."""
    table = to_replay(call, id)
    enforce(permissions.why_not_see_results(table, call.device))
    call.takes(0.1)
    maker, group = table.evening.maker, table.evening.groups.get(table.evening.maker)
    [row] = call.rows([f"group {maker} {group}"])
    name = parsed(Group, row).name if row else ""
    return class_results.results(table, name, by_name=call.device == maker)


@request(writes=True)
def judge(call: Call, ids: Annotated[tuple[Id, ...], Limit(0, 25)]) -> None:
    """Has the coach go through some finished games, and adds its figures to their entries."""
    call.rows(f"{kind} {id}" for id in ids for kind in ("table", "entry"))
    call.takes(0.1)
    found = filter(None, map(call.entry, set(ids)))
    entries = [each for each in found if each.status == "over" and not judged.judged_in(each)]
    call.rows(f"evening {each.evening}" for each in entries)
    entries_and_tables = []
    for entry in entries:
        with suppress(Unreadable):
            entries_and_tables.append((entry, call.table(entry.id, keep=False)))
    call.takes(REVIEW * sum(len(table.actions) for _, table in entries_and_tables))
    for _, table in entries_and_tables:
        call.solved(table.record_so_far().first(0))
    for entry, table in entries_and_tables:
        figures = judged.judge(table, call.review(table.record_so_far()))
        call.write(rows.of_entry(entry._replace(judged=figures)))


class Syllabus(TypedDict):
    topics: list[puzzles.Topic]
    progress: Practice
    unjudged: list[str]  # tables whose mistakes are not known yet, the latest first


@request()
def practice(call: Call) -> Syllabus:
    """Lists all that Practice could ask, and how each position was last answered."""
    games = counted(call)
    call.takes(0.1)
    return {
        "topics": puzzles.topics(games, call.device),
        "progress": call.profile().practice,
        "unjudged": unjudged(games),
    }


@request()
def stock_puzzle(call: Call, key: str) -> puzzles.Puzzle:
    """Gives one of Practice's standard positions."""
    call.takes(0.1)
    return puzzles.from_stock(key)


@request()
def puzzle(call: Call, id: str, action: int) -> puzzles.Puzzle:
    """Gives the position at one of a table's actions."""
    call.takes(0.1)
    record = _to_review(call, id).record_so_far()
    call.solved(record.first(0))
    return puzzles.from_game(record, action)


@request()
def play_well(call: Call, id: str | None = None) -> PlayWell:
    """Gives the rules of thumb, measured under a table's house rules or else the standard ones."""
    return card_for(_rules_to_measure(call, id))


@request()
def prepare_play_well(
    call: Call, id: str, step: Annotated[int, Limit(0, len(thumb.RULES))]
) -> float:
    """Does one step of `play_well`'s work, which can take seconds, and gives the share done."""
    return prepare(_rules_to_measure(call, id), step)


def _rules_to_measure(call: Call, id: str | None) -> Rules:
    rules = call.table(id).rules if id else STANDARD
    large_box_seconds = 2 if rules.operations == "add" else 6
    call.takes(large_box_seconds if rules.tiles > STANDARD.tiles else 0.1)
    return rules


@request()
def solved_so_far(call: Call, id: str) -> float | None:
    """Gives the share that is done of solving a table's game, if that is under way."""
    record = call.table(id).record
    return aims.share_done(*aims.question(record.game, record.goal)) if record else None


@request()
def odds(call: Call, query: dict[str, str]) -> explorer.Explored:
    call.takes(0.1)
    return explorer.explore(query, call.caller.catalogue)


@request()
def trial(
    call: Call, query: dict[str, str], strategy: Strategy, turns: Literal[10, 100, 10_000]
) -> explorer.Trial:
    """Plays turns out from a position in Odds."""
    call.takes(0.1)
    return explorer.trial(query, strategy, turns)
