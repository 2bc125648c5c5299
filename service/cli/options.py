"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

Exports = Annotated[list[Path], typer.Argument(metavar="EXPORT", help="Exports, XMI, CAS JSON or brat folders.")]
Unfinished = Annotated[bool, typer.Option("--unfinished", help="Also use documents without finished curation.")]
ServiceUrl = Annotated[str, typer.Option(metavar="URL", help="The address at which INCEpTION reaches this service.")]
TextColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column of a table or JSON Lines file that holds the text.")
]
