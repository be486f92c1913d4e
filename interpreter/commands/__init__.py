"""The command line: options in, one call, output out."""

import importlib
import pkgutil

import click

from .common import Commands


def _show_version(context: click.Context, _option: click.Parameter, is_asked: bool) -> None:
    """click's own ends in a traceback in a checkout that is not installed."""
    if is_asked and not context.resilient_parsing:
        from importlib import metadata

        try:
            click.echo(f"rulesrun, version {metadata.version('rulesrun')}")
        except metadata.PackageNotFoundError:
            click.echo("rulesrun, from a checkout that is not installed")
        context.exit()


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and exit.",
)
def main() -> None:
    """Play, test and simulate card games, each written as one YAML file.

    GAME is the path of a game file, or the name of a bundled game. Try: rulesrun play life_and_death
    """


for found in pkgutil.iter_modules(__path__):
    for command in vars(importlib.import_module(f"{__name__}.{found.name}")).values():
        if isinstance(command, click.Command):
            main.add_command(command)
