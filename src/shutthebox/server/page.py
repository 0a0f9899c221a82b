"""The page as the server and the app send it: with its languages listed and one stylesheet."""

import re
from pathlib import Path

from shutthebox.text.catalogue import languages

WEB = Path(__file__).parent.parent / "web"
STYLES = "/static/css/all.css"

_STYLESHEET = r' *<link rel="stylesheet" href="/static/(.+?)" />\n'


def assemble(web: Path = WEB) -> tuple[str, bytes]:
    """Gives the HTML, and one stylesheet joined from those in `index.html`, without comments."""
    html = (web / "index.html").read_text("utf-8")
    styles = b"\n".join((web / name).read_bytes() for name in re.findall(_STYLESHEET, html))
    styles = re.sub(rb"(?s)/\*.*?\*/", b"", styles)
    link = f'  <link rel="stylesheet" href="{STYLES}" />\n  </head>'
    html = re.sub(_STYLESHEET, "", html).replace("</head>", link)
    return html.replace('data-languages="en"', f'data-languages="{" ".join(languages())}"'), styles
