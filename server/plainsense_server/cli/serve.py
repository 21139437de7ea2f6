import sys

import click


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Talk on standard input and output (the default).")
@click.option("--clientProcessId", hidden=True, expose_value=False)
def serve() -> None:
    """Run the language server for an editor."""
    sys.setswitchinterval(0.001)  # A hover waits this long whenever a reading thread holds the interpreter.
    from plainsense_server.lsp.startup import serve

    serve()
