"""`make catalogue`: gathers every marked sentence, in Python and in the page, into the template.

Each language's `.po` file is brought into line with it, and what is left to do there is listed.
It is compiled twice: Python's sentences into a `.mo`, and the page's into JSON.
"""

import json
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from functools import cache
from gettext import c2py
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from shutthebox.text.names import GIVEN

PACKAGE = Path(__file__).parent.parent / "src/shutthebox"
TEMPLATE = PACKAGE / "text/catalogues/messages.pot"
MARKS = {"t": (1,), "tn": (1, 2)}
_STRING = r'"(?:[^"\\]|\\.)*"'
JS_MARK = re.compile(rf"\bt[nr]?\(\s*({_STRING})(?:,\s*({_STRING}))?")
HEADER = "# Every sentence that a player sees. To translate them, see docs/languages.md."
BEGUN = datetime(2026, 12, 1, tzinfo=UTC)  # A header must have a date, and this one never changes.


@cache
def marked() -> list[tuple[str, str | tuple[str, ...], list[str]]]:
    """Lists each marked sentence, with its file and any comments for translators."""
    found = [
        (file, english, comments)
        for folder in (PACKAGE, Path(__file__).with_name("app"))
        for file, _, english, comments, _ in extract_from_dir(
            folder, keywords=MARKS, comment_tags=["Translators:"], strip_comment_tags=True
        )
    ]
    for path in sorted(PACKAGE.rglob("*.js")):  # Babel's reader misses marks in template strings.
        for one, several in JS_MARK.findall(path.read_text("utf-8")):
            english = (json.loads(one), json.loads(several)) if several else json.loads(one)
            found.append((path.relative_to(PACKAGE).as_posix(), english, []))
    return found


def sentences() -> Catalog:
    found = Catalog(header_comment=HEADER, project="shutthebox", creation_date=BEGUN)
    for file, english, comments in marked():
        message = found.add(english, locations=[(file, 0)], auto_comments=comments)
        message.flags = {"python-brace-format"} if "{" in str(english) else set()
    return found


def read(path: Path) -> Catalog:
    """Reads a language's file, and brings it into line with the source.

    Where the English has changed, the nearest old translation is kept, and marked as fuzzy.
    """
    with path.open(encoding="utf-8-sig") as lines:
        catalogue = read_po(lines, locale=path.stem)
    before = {each.id for each in catalogue}
    catalogue.update(sentences())
    catalogue.fuzzy, catalogue.project, catalogue.version = False, "shutthebox", ""
    for each in catalogue:
        if each.id not in before and any(_forms(each.string)):
            each.flags.add("fuzzy")
    return catalogue


def as_po(catalogue: Catalog) -> bytes:
    text = BytesIO()
    write_po(text, catalogue, width=0, include_lineno=False, ignore_obsolete=True)
    return text.getvalue()


def as_mo(catalogue: Catalog) -> bytes:
    """Gives Python's part of a catalogue. The app downloads it, so the page's part is left out."""
    data, own = BytesIO(), deepcopy(catalogue)
    for each in catalogue:
        if each.locations and all(file.startswith("web/") for file, _ in each.locations):
            del own[each.id]
    write_mo(data, own)
    return data.getvalue()


def as_json(catalogue: Catalog) -> bytes:
    """Gives the page's part of a catalogue, as `web/js/text.js` reads it.

    The page may not evaluate the plural rule, so the form for each count below 200 is listed.
    """
    done = [each for each in catalogue if each.id and not _fault(each)]
    words = {each.id: each.string for each in done}
    wanted = {
        "translations": {
            _forms(each.id)[0]: _forms(each.string)
            for each in done
            if any(file.startswith("web/") for file, _ in each.locations)
        },
        "plural_forms": list(map(c2py(catalogue.plural_expr), range(200))),
        "names": {name: words[str(shown)] for name, shown in GIVEN.items() if str(shown) in words},
    }
    return json.dumps(wanted, ensure_ascii=False, separators=(",", ":")).encode()


def files(path: Path, catalogue: Catalog) -> dict[Path, bytes]:
    """Gives the contents of every file that is written for one language, by path."""
    return {
        path: as_po(catalogue),
        path.with_suffix(".mo"): as_mo(catalogue),
        PACKAGE / f"web/catalogues/{path.stem.replace('_', '-')}.json": as_json(catalogue),
    }


def faults(catalogue: Catalog) -> Iterator[str]:
    """Lists each translation that is missing or stale, or has a wrong placeholder."""
    for each in catalogue:
        if each.id and (fault := _fault(each)):
            yield f"{fault}: {_forms(each.id)[0]}"


def _fault(message: Message) -> str | None:
    if not all(forms := _forms(message.string)):
        return "missing"
    if message.fuzzy:
        return "stale"
    wanted = _placeholders(_forms(message.id)[-1])
    found = list(map(_placeholders, forms))
    # A plural's other forms may spell their one number out.
    optional = {"{count}"} if message.pluralizable else set()
    if found[-1] != wanted or any(not wanted - optional <= each <= wanted for each in found):
        return "wrong placeholder"
    return None


def _forms(text: str | Sequence[str] | None) -> Sequence[str]:
    return [text or ""] if isinstance(text, str | None) else text


def _placeholders(text: str) -> set[str]:
    """Gives a text's placeholders. A stray brace counts as one, so that it fails the comparison."""
    return set(re.findall(r"\{\w+\}|[{}]", text))


if __name__ == "__main__":
    TEMPLATE.write_bytes(as_po(sentences()))
    for path in sorted(TEMPLATE.parent.glob("*.po")):
        for target, data in files(path, language := read(path)).items():
            target.write_bytes(data)
        for line in faults(language):
            print(f"{path.name}: {line}")
