"""`completion`, and what the Tab key offers. Pass a `complete_` function to an option as its `shell_complete`."""

import os
from collections.abc import Iterable
from contextlib import suppress

import click
from click.shell_completion import BashComplete, CompletionItem, ZshComplete, add_completion_class, get_completion_class

from ..bots.policies.files import SUFFIX
from ..bots.roster import BUILT_IN
from ..language.diagnostics import GameError, Problems, printable
from ..language.files.params import Param, Settings, read_settings, written
from ..language.files.reader import read_yaml
from ..language.files.schema import check_against_schema
from ..language.files.sources import bundled_games, open_game

_MOST_VALUES = 12


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that makes Tab complete commands.

    It also completes games, variants, params and players. For bash, add this line to ~/.bashrc:

    \b
        eval "$(rulesrun completion bash)"
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(
        completer(click.get_current_context().find_root().command, {}, "rulesrun", "_RULESRUN_COMPLETE").source()
    )


@add_completion_class
class _Bash(BashComplete):
    """Bash cuts words at `=`, so click's own script loses `--set KEY=VALUE`. This one hands over the line as typed."""

    source_template = r"""%(complete_func)s() {
    local line=${COMP_LINE:0:COMP_POINT} kind value
    local settled=${line%%"$2"}
    settled=${settled##* }
    [[ -z $2$settled ]] && line+="''"
    COMPREPLY=()
    while IFS=, read -r kind value; do
        case $kind in
            file) compopt -o default ;;
            dir) compopt -o dirnames ;;
            plain)
                value=${value#"${settled#--*=}"}
                [[ $settled != *[\"\'] && $value == *[^[:alnum:]_,./=:~-]* ]] && printf -v value %%q "$value"
                COMPREPLY+=("$value") ;;
        esac
    done < <(env COMP_WORDS="$line" COMP_CWORD=-1 %(complete_var)s=bash_complete "$1")
    [[ ${COMPREPLY[0]} == *[=/] ]] && compopt -o nospace
    return 0
}

complete -F %(complete_func)s %(prog_name)s"""


@add_completion_class
class _Zsh(ZshComplete):
    """click's own script puts a space after `KEY=` and after a folder, where there is more to type."""

    source_template = r"""%(complete_func)s() {
    local kind value help
    local -a suffix
    compset -P 1 '--*='
    env COMP_WORDS="${words[*]}" COMP_CWORD=$((CURRENT - 1)) %(complete_var)s=zsh_complete %(prog_name)s |
    while read -r kind && read -r value && read -r help; do
        case $kind in
            file) _path_files -f ;;
            dir) _path_files -/ ;;
            plain)
                [[ $value == *[=/] ]] && suffix=(-S '') || suffix=()
                if [[ $value == '~/'* ]]; then
                    compadd "${suffix[@]}" -P '~/' -- "${value#'~/'}"
                else
                    compadd "${suffix[@]}" -- "$value"
                fi ;;
        esac
    done
    (( compstate[nmatches] ))
}

compdef %(complete_func)s %(prog_name)s"""


def complete_game(_context: click.Context, _option: click.Parameter, typed: str) -> list[CompletionItem]:
    """Game files, folders and bundled games."""
    return _matching(typed, [*_paths(typed, (".yaml", ".yml")), *bundled_games()])


def _paths(typed: str, suffixes: tuple[str, ...], with_folders: bool = True) -> list[str]:
    folder, start = os.path.split(typed)
    paths = []
    with suppress(OSError), os.scandir(os.path.expanduser(folder) or ".") as entries:
        for entry in entries:
            is_hidden = entry.name.startswith(".") and not start.startswith(".")
            if not is_hidden and (with_folders if entry.is_dir() else entry.name.lower().endswith(suffixes)):
                paths.append(os.path.join(folder, entry.name) + "/" * entry.is_dir())
    return sorted(paths)


def complete_variant(context: click.Context, _option: click.Parameter, typed: str) -> list[CompletionItem]:
    return _matching(typed, (name for settings in _settings(context) for name in settings.variants))


def complete_param(context: click.Context, _option: click.Parameter, typed: str) -> list[CompletionItem]:
    """`KEY=`, and after it the values if they are few."""
    params = {name: param for settings in _settings(context) for name, param in settings.params.items()}
    key, equals, _ = typed.partition("=")
    if equals:
        return _matching(typed, (f"{key}={written(value)}" for value in _few_values(params.get(key))))
    return [
        CompletionItem(f"{name}=", help=printable(" ".join(param.about.split())) or None)
        for name, param in params.items()
        if name.startswith(typed)
    ]


def complete_players(context: click.Context, _option: click.Parameter, typed: str) -> list[CompletionItem]:
    """The last name in a list with commas."""
    earlier = typed[: typed.rfind(",") + 1]
    people = ["human"] if context.command.name in ("play", "serve") else []
    last = typed[len(earlier) :]
    policies = _paths(last, (SUFFIX,), with_folders="/" in last)
    return _matching(typed, (earlier + name for name in (*people, *BUILT_IN, *policies)))


def _matching(typed: str, words: Iterable[str]) -> list[CompletionItem]:
    return [CompletionItem(word) for word in dict.fromkeys(words) if word.startswith(typed) and word.isprintable()]


def _few_values(param: Param | None) -> Iterable[object]:
    if param is None:
        return ()
    if isinstance(param.default, bool):
        return True, False
    is_short_range = isinstance(param.default, int) and param.most - param.least < _MOST_VALUES
    return param.choices or (range(param.least, param.most + 1) if is_short_range else ())


def _settings(context: click.Context) -> list[Settings]:
    """Of the games named so far. One that cannot be read offers nothing."""
    # While an option waits for its value, click leaves the arguments unparsed.
    named = context.params.get("game") or context.params.get("games")
    games = [named] if isinstance(named, str) else named if isinstance(named, tuple) else context.args
    found = []
    for game in games:
        with suppress(GameError):
            problems = Problems()
            root = read_yaml(open_game(os.path.expanduser(game)).main, problems)
            check_against_schema(root, problems)
            problems.stop_on_errors()
            found.append(read_settings(root, problems))
    return found
