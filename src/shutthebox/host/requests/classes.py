"""Requests about who gets into a class, and who is taken out of it."""

from dataclasses import replace

from shutthebox.host.call import Call
from shutthebox.host.declaring import request
from shutthebox.host.requests.playing import to_replay
from shutthebox.reports.position_codes import code_of_no_position
from shutthebox.table import permissions
from shutthebox.table.commands import door
from shutthebox.table.refusals import enforce
from shutthebox.table.view.shape import View


@request(writes=True)
def answer_door(call: Call, id: str, knock: str, let_in: bool) -> View:
    """Lets in a name that is waiting, or turns it away."""
    return call.show(call.save(door.answer(to_replay(call, id), call.device, knock, let_in)))


@request(writes=True)
def close_door(call: Call, id: str, closed: bool) -> View:
    """Closes or opens a class's door. While it is closed, every new name waits for the teacher."""
    return call.show(call.save(door.close(call.table(id), call.device, closed)))


@request(writes=True)
def remove_pupil(call: Call, id: str, person: str) -> View:
    """Removes a pupil's name, with their seat and all of their scores in this evening."""
    after = door.remove(to_replay(call, id), call.device, person)
    call.rows(f"{kind} {each}" for each in after.evening.tables for kind in ("table", "entry"))
    earlier = [to_replay(call, each) for each in after.evening.tables[:-1]]
    after = call.save(after)
    for table in earlier:
        can_go = person in table.seat_of and not table.winnings  # Chips may have been passed on.
        if can_go and (fewer := door.without_seat(replace(table, evening=after.evening), person)):
            call.save_earlier(fewer)
    return call.show(after)


@request(writes=True)
def step_aside(call: Call, id: str) -> View:
    """Says that another pupil has this device now."""
    return call.show(call.save(door.step_aside(call.table(id), call.device)))


@request(writes=True)
def projector_code(call: Call, id: str) -> str:
    """Gives a teacher a code, which makes the next device to enter it the class's projector."""
    table = call.table(id)
    enforce(permissions.why_not_make_projector(table, call.device))
    call.save(table.with_evening(projector_code=(code := code_of_no_position())))
    return code
