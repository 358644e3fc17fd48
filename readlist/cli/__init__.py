"""The commands. They load the app, the writer and the readers only when they need them."""

import gc
import os
import sys
from collections.abc import Sequence

from readlist.cli import output
from readlist.cli.arguments import parse_arguments
from readlist.model.errors import ReadlistError

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    output.use_utf8()
    # Starting up and importing make many objects and little garbage; looking for it cost a sixth.
    gc.set_threshold(100_000)
    # Our products are too small to share out, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
        module, _, function = arguments.handler.partition(".")
        handler = getattr(__import__(f"readlist.cli.{module}", fromlist=[function]), function)
        handler(arguments)
        sys.stdout.flush()
    except ReadlistError as error:
        output.tell(f"readlist: {error}")
        return 1
    except BrokenPipeError:
        _discard_output()
    except OSError as error:
        _discard_output()
        output.tell(f"readlist: {error.filename or 'cannot write the output'}: {error.strerror}.")
        return 1
    except KeyboardInterrupt:
        output.tell("readlist: interrupted; the step that was under way changed nothing.")
        return _INTERRUPTED
    except Exception:  # noqa: BLE001
        from readlist.desktop import crash

        output.tell(crash.report())
        return 1
    return 0


def _discard_output() -> None:
    """Python flushes once more on the way out, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
