"""The command line. Results go to standard output, and all else to standard error."""

import os
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from sif_ui import startup


def main(arguments: Sequence[str] | None = None) -> None:
    given = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if not given or (given[0].startswith("--") and "." in given[0].partition("=")[0]):
            startup.serve(given)  # every flag of Streamlit's has a dot in its name
        else:
            _run_command(given)
    except KeyboardInterrupt:  # also while the libraries are still being imported
        _fail("Interrupted.", 130)


def _run_command(given: list[str]) -> None:
    import click

    from sif_core.base.errors import SIFError
    from sif_ui.cli.commands import group
    from sif_ui.cli.console import warn

    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows' default cannot write every word
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("always", category=UserWarning, module="sif_")
            warnings.showwarning = lambda message, *_: warn(str(message))
            group.main(given, "sif-explorer", standalone_mode=False)
        sys.stdout.flush()
    except SIFError as error:
        _fail(str(error), 1)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        _fail(f"{error.format_message()} See --help.", error.exit_code)
    except click.Abort:
        _fail("Interrupted.", 130)
    except MemoryError:
        _fail("Out of memory; use fewer sentences, or fewer words with --limit.", 1)
    except BrokenPipeError:  # the reader, such as head, has closed the pipe
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _fail(f"{error.strerror or error}; check the paths and the free disk space.", 1)


def _fail(message: str, status: int) -> NoReturn:
    print("Error:", " ".join(message.split()), file=sys.stderr)
    sys.exit(status)
