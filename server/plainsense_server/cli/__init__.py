"""The `plainsense` program. A command is a module here with a function of the same name, and a row in `COMMANDS`."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from plainsense import __version__
from plainsense.errors import PlainsenseError

COMMANDS = (
    "check",
    "report",
    "terms",
    "analyze",
    "serve",
    "learn",
    "examples",
    "agreement",
    "evaluate",
    "export",
    "import",
    "doctor",
)


class _Program(click.Group):
    """Imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = cmd_name.replace("import", "import_")
        command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """Status 1 means findings, so no other way to stop may give it. Signals give what a shell would."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more as it exits.
            ctx.exit(141)
        except (KeyboardInterrupt, click.Abort):
            ctx.exit(130)
        except (PlainsenseError, OSError) as error:
            reason = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
            click.echo(f"plainsense: {reason}", err=True)
            ctx.exit(2)
        except Exception:
            sys.excepthook(*sys.exc_info())
            ctx.exit(2)


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="plainsense", message="%(prog)s %(version)s")
def main() -> None:
    """Show where a reader could misread technical prose.

    Start with `plainsense check FILE`, or have your editor run `plainsense serve`.
    """
    # Our matrices are tiny, and idle BLAS threads would take the encoder's cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # A document is very many small objects, and hardly any of them form cycles.
    if os.environ.get("NO_COLOR"):
        click.get_current_context().color = False
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
