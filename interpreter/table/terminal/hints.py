"""What a bot thinks of a person's moves."""

from collections.abc import Callable

from rich.text import Text

from ...bots.own import UnknownBot
from ...bots.policies.files import PolicyFile, policy_from
from ...bots.roster import EXPERT, TRAINED, SeatedBot, default_opponent, table_of
from ...engine.game import State, position_of
from ...engine.inner import has_native_engine_installed
from ...language.diagnostics import GameError
from .menu import Menu
from .screen import Terminal

_MOST_HINTS = 20


class Hints:
    def __init__(self, terminal: Terminal, players: list[str], learn: Callable[[], PolicyFile]) -> None:
        self.terminal = terminal
        self.learn = learn
        policies = [player for player in players if isinstance(player, PolicyFile)]
        self.seated_expert = next((each for each in policies if each.partition(":")[0] == EXPERT), None)
        trained = (policy_from(EXPERT, each.data) for each in policies if each == TRAINED)
        self.expert = self.seated_expert or next(trained, None)
        self.bots: dict[tuple[str, int], SeatedBot] = {}  # each follows what one seat has seen

    def show(self, state: State, menu: Menu, of_the_expert: bool = False) -> None:
        if len(menu.moves) == 1:
            self.terminal.say("There is only one move.")
        elif of_the_expert or self.seated_expert:
            try:
                self._ask_the_expert(state, menu)
            except KeyboardInterrupt:
                self.terminal.say("\nThe expert was stopped. It is still your move.", "yellow")
        else:
            self._show_estimates(default_opponent(), "bot", state, menu)
            if has_native_engine_installed():
                self.terminal.say("`hint expert` asks a bot that learns the game first.", "dim")

    def _ask_the_expert(self, state: State, menu: Menu) -> None:
        try:
            self.expert = self.expert or self.learn()
        except (GameError, UnknownBot) as error:
            self.terminal.say(f"The expert could not learn this game, so it has no hint.\n{error}", "yellow")
            return
        if solution := table_of(self.expert, state.game):
            self._show_odds(solution, state, menu)
        else:
            self._show_estimates(self.expert, "expert", state, menu)

    def _show_odds(self, solution: PolicyFile, state: State, menu: Menu) -> None:
        seat, moves = position_of(state).asked, state.moves()
        odds = solution.odds(state.view(seat), state.history(seat), moves)
        self.terminal.say("The expert has solved this game. How often it makes each move here:", "dim")
        for share, move in sorted(zip(odds, moves, strict=True), key=lambda pair: -pair[0])[:_MOST_HINTS]:
            self.terminal.show([Text(f"  {share / sum(odds):4.0%}  ") + menu.described(move)])

    def _show_estimates(self, player: str, who: str, state: State, menu: Menu) -> None:
        asked = player, position_of(state).asked
        self.bots[asked] = self.bots.get(asked) or SeatedBot(player, state.game)
        estimates = self.bots[asked].estimates(state, _MOST_HINTS)
        if not estimates:
            sorry = f"The {who} can think of no deal that fits what you have seen, so it has no hint."
            self.terminal.say(sorry, "yellow")
            return
        self.terminal.say(f"The {who}'s outlook after each move, from -100 (losing) to +100 (winning):", "dim")
        for move, share, outlook in estimates:
            rating = (
                f"  {max(-100, min(round(100 * outlook), 100)):+4}  {share:4.0%} of its search  "
                if share
                else f"{'untried':>28}  "
            )
            self.terminal.show([Text(rating) + menu.described(move)])
