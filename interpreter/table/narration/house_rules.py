"""How a table's rules differ from those that the file starts with."""

from ...engine.game import Game, rules_of
from ...language.files.formulas import ParamValue
from ..faces import spoken


def house_rules(game: Game) -> list[str]:
    params = rules_of(game).definition.settings.params
    changed = {name: value for name, value in game.params.items() if value != params[name].default}
    return [setting(name, value) for name, value in changed.items()]


def setting(name: str, value: ParamValue) -> str:
    """As in `starting blood 5`, or `no counterattack`."""
    if isinstance(value, bool):
        return "no " * (not value) + spoken(name.removeprefix("allow_"))
    return f"{value} players" if name == "players" else f"{spoken(name)} {spoken(str(value))}"
