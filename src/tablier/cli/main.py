"""The entry point. Exit status: 0 done, 1 the system failed us, 2 bad input, 130 interrupted."""

import os
import sys
from importlib import import_module

import click

from tablier.cli.terminal import prepare_streams, warn
from tablier.core.errors import RulesError, SystemFailure, TablierError
from tablier.core.language import _, first_known, speaking

COMMANDS = (
    "serve",
    "site",
    "play",
    "games",
    "rules",
    "match",
    "solve",
    "playtest",
    "new",
    "check",
    "puzzles",
    "selfplay",
    "train",
    "fit",
    "replay",
    "review",
    "export",
    "backup",
    "perft",
    "bench",
)
OF_THE_APP = "serve", "site", "export", "backup"
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


class Commands(click.Group):
    """Imports a command's module only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (name := cmd_name.lower()) not in COMMANDS:
            return None
        module = f"app.{name}" if name in OF_THE_APP else name
        command: click.Command = import_module(f"tablier.cli.commands.{module}").command
        return command


@click.group(
    "tablier",
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tablier", message="tablier %(version)s")
@click.pass_context
def tablier(context: click.Context) -> None:
    """Play and study five rare table games. With no command, start the app."""
    if context.invoked_subcommand is None:
        from tablier.cli.commands.app import serve

        with serve.command.make_context("serve", [], context) as inner:
            serve.command.invoke(inner)


def main() -> int:
    prepare_streams()
    with speaking(_language()):
        return _run()


def _language() -> str:
    """As in gettext, the first variable that is set decides. It may list several languages."""
    values = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return first_known(next(filter(None, values), "").split(":"))


def _run() -> int:
    try:
        return tablier.main(standalone_mode=False, prog_name="tablier") or 0
    except RulesError as error:
        for line in str(error).split("\n"):
            warn(line)
    except SystemFailure as error:
        warn(str(error))
        return FAILED
    except TablierError as error:
        warn(str(error))
    except click.ClickException as error:
        path = error.ctx.command_path if isinstance(error, click.UsageError) and error.ctx else ""
        warn(f"{error.format_message()} See `{path or 'tablier'} --help`.")
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except OSError as error:
        warn(_("The system refused to go on: {reason}").format(reason=error))
        try:
            sys.stdout.flush()
        except OSError:  # or Python would try again as it exits, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    return BAD_INPUT
