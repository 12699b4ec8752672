"""The `lasttake` command. Each subcommand imports only what it needs."""

import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from lasttake_core.errors import LastTakeError
from lasttake_core.folder import DataFolder
from lasttake_desktop.app import failures, launch
from lasttake_desktop.cli.arguments import parse
from lasttake_desktop.cli.output import PLAINER, printable

_OPENING_DATA = ("cards:", "data:", "matches:")


def main(argv: Sequence[str] | None = None) -> int:
    # The solver's matrices are small: more threads would only cost memory and time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors=PLAINER)
    arguments = parse(sys.argv[1:] if argv is None else argv)

    try:
        folder = DataFolder.at(arguments.data_dir)
    except LastTakeError as error:
        return _fail(str(error))
    failures.log_to(folder.error_log)
    try:
        if arguments.handler.startswith(_OPENING_DATA):
            launch.import_core()
        handler = resolve_name(f"{__name__}.{arguments.handler}")
        code = int(handler(arguments, folder))
        if sys.stdout:
            sys.stdout.flush()
    except LastTakeError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        return _fail(failures.unexpected(error, folder.error_log))
    return code


def _fail(cause: str) -> int:
    print(f"lasttake: {printable(cause)}", file=sys.stderr)
    return 1
