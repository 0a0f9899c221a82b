"""One reader's words: their language's sentences, and the marks that their region puts in numbers.

`make catalogue` compiles each `.po` file into the `.mo` that is read here. English has neither.
"""

import re
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("catalogues")


class Catalogue(NamedTuple):
    translations: NullTranslations
    numbers: str = ""  # 1,234.5 as the reader writes it. If it is empty, the language decides.


ENGLISH = Catalogue(NullTranslations())


def languages() -> list[str]:
    """Lists the languages, each as a browser would name it, such as "de" or "pt-BR"."""
    return ["en", *sorted(path.stem.replace("_", "-") for path in FOLDER.glob("*.mo"))]


def catalogue_for(language: str, numbers: str = "") -> Catalogue:
    """Gives a reader's catalogue. `numbers` is 1,234.5 as their region writes it.

    An unknown language gives English, and unknown `numbers` give the language's own.
    """
    well_formed = re.fullmatch("[a-z]{2,3}(-[A-Za-z0-9]{2,4})?", language)
    translations = _load(FOLDER, language.replace("-", "_")) if well_formed else None
    known_marks = re.fullmatch(r"1[,.'\u2019\s]234[,.]5", numbers)
    return Catalogue(translations or ENGLISH.translations, numbers if known_marks else "")


@lru_cache(maxsize=64)
def _load(folder: Path, name: str) -> GNUTranslations | None:
    try:  # This module's loader reads it, since in the app the folder is inside a zip file.
        data = __loader__.get_data(str(folder / f"{name}.mo"))  # type: ignore[name-defined]
    except OSError:
        return None
    return GNUTranslations(BytesIO(data))
