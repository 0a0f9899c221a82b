"""The page as it is sent, by the server and in the app: its languages named, its styles as one."""

import re
from pathlib import Path

from shutthebox.text.catalogue import languages

WEB = Path(__file__).parent.parent / "web"
STYLES = "/static/css/all.css"

_STYLESHEET = r' *<link rel="stylesheet" href="/static/(.+?)" />\n'


def assemble(web: Path = WEB) -> tuple[str, bytes]:
    """Gives the HTML, and the stylesheets that `index.html` lists, joined, less their comments."""
    html = (web / "index.html").read_text("utf-8")
    styles = b"\n".join((web / name).read_bytes() for name in re.findall(_STYLESHEET, html))
    styles = re.sub(rb"(?s)/\*.*?\*/", b"", styles)
    link = f'  <link rel="stylesheet" href="{STYLES}" />\n  </head>'
    html = re.sub(_STYLESHEET, "", html).replace("</head>", link)
    return html.replace('data-languages="en"', f'data-languages="{" ".join(languages())}"'), styles
