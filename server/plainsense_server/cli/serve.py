import gc
import sys

import click


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Talk on standard input and output (the default).")
@click.option("--clientProcessId", hidden=True, expose_value=False)
def serve() -> None:
    """Run the language server for an editor."""
    # An edit replaces thousands of small objects. By default that sets off full collections, of 0.1 s in a manual.
    gc.set_threshold(50_000)
    sys.setswitchinterval(0.001)  # A hover waits this long whenever a reading thread holds the interpreter.
    from plainsense_server.lsp.startup import serve

    serve()
