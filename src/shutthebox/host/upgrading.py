"""The one migration of a store from before there were evenings, for server and app alike."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from shutthebox.host import rows
from shutthebox.host.rows import Profile, Write
from shutthebox.reports.history.entry import entry_of
from shutthebox.table.formats import typed_json, upgrade
from shutthebox.table.formats.upgrade import OldTable
from shutthebox.table.table import Status


def upgraded(
    rematches: Mapping[str, tuple[Status, str | None]],
    fetch: Callable[[str], OldTable],
    hidden: Iterable[tuple[str, str]],
) -> Iterator[Write]:
    """Gives the rows for all of the old tables, which are fetched an evening at a time.

    `rematches` maps each table's id to its status and the id of its rematch. `hidden` pairs each
    device with a table that it has removed from its lists.
    """
    for chain in upgrade.chains(rematches):
        yield from _evening(list(map(fetch, chain)))
    removed: dict[str, dict[str, bool]] = defaultdict(dict)
    for device, id in hidden:
        removed[device][id] = rematches[id][0] == "over"
    for device, tables in removed.items():
        yield Write(f"profile {device}", typed_json.dumps(Profile(tables)))


def _evening(chain: list[OldTable]) -> Iterator[Write]:
    """Gives the rows for one chain of rematches, as one evening.

    If that fails, each table is tried alone. A table that still cannot be read is kept as it was,
    and History counts it as unreadable.
    """
    try:
        tables = upgrade.evening_from(chain)
    except (AttributeError, LookupError, TypeError, ValueError):
        if len(chain) > 1:
            yield from (write for each in chain for write in _evening([each]))
        else:
            tags = [f"finished {device}" for device in chain[0].visitors]
            yield Write(f"unreadable {chain[0].id}", json.dumps(chain[0]._asdict()), tags)
        return
    yield rows.of_evening(tables[0].evening)
    for table in tables:
        yield rows.of_table(table)._replace(revision=table.revision + 1)
        yield from rows.of_pages(table)
        if not table.withdrawn:
            yield rows.of_entry(entry_of(table), rows.entry_tags(table, table.evening))
