"""One evening on its own, for another member of its group: as a file, or as the end of an address.

The file is JSON, with the evening as a backup has it. The link is that same text, deflated:

    VERSION.BASE64/CHECK

Both are stored formats, and `docs/library.md` sets them out.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, replace
from typing import Any

from shutthebox.engine import jsontext
from shutthebox.engine.errors import InvalidRecord, ShutTheBoxError
from shutthebox.engine.players import check_names
from shutthebox.table.formats import backup, typed_json
from shutthebox.table.formats.backup import OWNER, WholeEvening
from shutthebox.table.formats.link import CUT_SHORT, DAMAGED, NEWER, check_of
from shutthebox.table.group import Group, Name
from shutthebox.text.message import t

FORMAT = "shutthebox-evening"
VERSION = 1
LONGEST = 60_000  # characters of a link, which has to fit in one request
MOST_BYTES = 1 << 20  # of its JSON

_TOO_LARGE = t("This evening is too long to send on its own: send a backup instead")
_START = re.compile(r"(?:^|/e/)([0-9]{1,4})\.")
_WHOLE = re.compile(r"([0-9]+\.([0-9A-Za-z_-]*))/([0-9a-f]{8})")


@dataclass(frozen=True)
class SentEvening:
    whole: WholeEvening  # Its evening's `groups` has the id of the sender's group.
    group_name: Name = ""


def of(whole: WholeEvening, group: Group, device: str) -> SentEvening:
    """Gives an evening's finished games, without what is only of use on the sender's device."""
    whole = backup.moved(whole, device, OWNER)
    whole = whole.part(0, sum(each.status == "over" for each in whole.tables))
    tables = (replace(e, remarks=(), stamp=replace(e.stamp, holders=())) for e in whole.tables)
    seated = {seat.person for each in whole.tables for seat in each.seats}
    members = tuple(each for each in whole.evening.members if each.id in seated or each.brought)
    evening = replace(whole.evening, members=members, tables=(), open=False)
    return SentEvening(replace(whole, evening=evening, tables=tuple(tables)), group.name)


def as_file(sent: SentEvening) -> str:
    file = {"format": FORMAT, "version": VERSION, "group": sent.group_name, "evening": sent.whole}
    return typed_json.dumps(file)


def as_link(sent: SentEvening) -> str:
    data = as_file(sent).encode()
    body = f"{VERSION}.{urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip('=')}"
    if len(data) > MOST_BYTES or len(body) > LONGEST:
        raise InvalidRecord(_TOO_LARGE)
    return f"{body}/{check_of(body)}"


def from_json(file: Any) -> SentEvening:
    """Reads a file. All is checked but the play, which needs replaying."""
    if type(version := file.get("version")) is int and version > VERSION:
        raise InvalidRecord(
            t("This evening is from a newer Shut the Box: update it, and try again")
        )
    try:
        whole, name = backup.checked(file["evening"]), typed_json.read(Name, file["group"])
        check_names([name] if name else [])
        if version == VERSION and all(
            e.status == "over" and (e.collects or not e.seed) for e in whole.tables
        ):
            return SentEvening(whole, name)
    except (LookupError, ShutTheBoxError, ValueError):
        pass
    raise InvalidRecord(t("This evening is damaged: ask for it to be sent again"))


def from_link(text: str) -> SentEvening:
    """Finds a link in some text, which may be a whole message."""
    text = "".join(text.split())  # An email may break a long line.
    if not (start := _START.search(text)):
        raise InvalidRecord(DAMAGED)
    if int(start[1]) > VERSION:
        raise InvalidRecord(NEWER)
    if not (whole := _WHOLE.match(text, start.start(1))):
        raise InvalidRecord(CUT_SHORT)
    body, packed, check = whole.groups()
    try:
        data = zlib.decompressobj().decompress(urlsafe_b64decode(f"{packed}=="), MOST_BYTES)
        file = jsontext.parse(data)
    except (ShutTheBoxError, ValueError, zlib.error):
        file = None
    if check != check_of(body) or not isinstance(file, dict):
        raise InvalidRecord(DAMAGED)
    return from_json(file)
