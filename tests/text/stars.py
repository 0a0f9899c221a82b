"""A made-up language, in which every translated sentence is easy to tell from an English one."""

import re

from tools.catalogue import sentences

LANGUAGE = "de"  # Browsers and Babel need a real one's name.


def translated(english):
    """Letters become stars, outside placeholders."""
    return re.sub(
        r"\{\w+\}|[A-Za-z]", lambda found: found[0] if len(found[0]) > 1 else "★", english
    )


def starred():
    catalogue = sentences()
    catalogue.locale, catalogue.fuzzy = LANGUAGE, False
    for message in list(catalogue)[1:]:
        plural = isinstance(message.id, tuple)
        message.string = tuple(map(translated, message.id)) if plural else translated(message.id)
    catalogue["1,234.5"].string = "1.234,5"
    return catalogue
