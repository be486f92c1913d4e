"""`trained` and `expert` against `normal`, and against the rules of thumb in `opponents.py`. Run it from this folder.

usage: strength.py FOLDER opponents | everywhere [GAME...]

It trains at effort 1, on one core, and keeps the policies in FOLDER, so a run can be split up or taken up again.
"""

import resource
import sys
import time
from pathlib import Path

import rulesrun
from rulesrun.bots.learning.training import make_policy
from rulesrun.bots.roster import SeatedBot
from rulesrun.lab.tournament import Tournament
from rulesrun.lab.workers import Workers
from rulesrun.language.files.sources import bundled_games

MATCHES = [  # the game, its variant, and the opponent
    ("attack_and_defense", None, "normal"),
    ("attack_and_defense", None, "opponents:Duelist"),
    ("hearts", "openspiel", "normal"),
    ("cheat", None, "opponents:Cheat"),
    ("blackjack", None, "opponents:Basic"),
    ("port.yaml", None, "opponents:Money"),
    ("mind_your_back", None, "opponents:Porter"),
]
WITHOUT_CHOICES = "life_and_death", "war"
SECONDS_ALONE, SECONDS_WITH_SEARCH, SECONDS_EVERYWHERE = 120, 240, 60  # for each match
FEWEST_GAMES, MOST_GAMES = 8, 4000


def policy_of(folder: Path, game: rulesrun.Game, label: str) -> Path:
    path = folder / f"{label}.policy"
    if not path.exists():
        started = time.process_time()
        made = make_policy(game, jobs=1)
        path.write_bytes(made.data)
        seconds, peak = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        curve = " ".join(f"{point.strength:+.2f}" for point in made.curve)
        print(f"{label}: {made.decisions:,} decisions in {seconds:.0f} s, at most {peak:.0f} MB; {curve}", flush=True)
    return path


def play(game: rulesrun.Game, label: str, player: str, opponent: str, seconds: float) -> bool:
    """Gives whether the player is surely ahead. It stops by the clock alone, which favours neither."""
    contest = Tournament(game, [SeatedBot(player, game).name, opponent], 1, MOST_GAMES)
    with Workers(1, None) as workers:
        for _ in contest.run(workers):
            if contest.seconds > seconds and 2 * contest.totals.deals >= FEWEST_GAMES:
                break
    [pair], name = contest.summary()["pairs"], "expert" if player.startswith("expert:") else "trained"
    wins = "{value:.1%} ({low:.1%} to {high:.1%})".format(**pair["wins"])
    lead = "{value:+.2f} ({low:+.2f} to {high:+.2f})".format(**pair["score_lead"])
    played = f"{pair['wins']['games']:,} | {wins} | {lead} | {contest.seconds:.0f} s"
    print(f"| `{label}` | `{name}` | `{opponent}` | {played} |", flush=True)
    return pair["wins"]["low"] > 0.5 or pair["score_lead"]["low"] > 0


def opponents(folder: Path, *names: str) -> None:
    for name, variant, opponent in MATCHES:
        if name in names or not names:
            game, label = rulesrun.load(name, variant), Path(name).stem + (f"-{variant}" if variant else "")
            policy = policy_of(folder, game, label)
            play(game, label, str(policy), opponent, SECONDS_ALONE)
            play(game, label, f"expert:{policy}", opponent, SECONDS_WITH_SEARCH)


def everywhere(folder: Path, *names: str) -> None:
    """The expert is slow, so it plays only where the network alone is not surely ahead."""
    for name in names or (each for each in bundled_games() if each not in WITHOUT_CHOICES):
        game = rulesrun.load(name)
        policy = policy_of(folder, game, name)
        if not play(game, name, str(policy), "normal", SECONDS_EVERYWHERE):
            play(game, name, f"expert:{policy}", "normal", SECONDS_EVERYWHERE)


{each.__name__: each for each in (opponents, everywhere)}[sys.argv[2]](Path(sys.argv[1]), *sys.argv[3:])
