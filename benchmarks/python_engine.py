"""The Python engine beside OpenSpiel, `validate` beside importing its libraries, and the memory of `simulate`."""

import rulesrun
from measuring import LIBRARIES, RULESRUN, cost, peer_rate, rate
from rulesrun.engine.game import rules_of
from rulesrun.engine.random_play import RandomPlay, play_at_random

hearts = rulesrun.load("hearts", "openspiel")

bulk, peer = rules_of(hearts).compiled(RandomPlay), peer_rate("hearts")
print(f"a deal of Hearts in OpenSpiel: {peer:,.0f} a second")
ours = rate(lambda games: play_at_random(bulk, 1, 0, games))
print(f"  Python engine, simulate: {ours:,.0f} a second, 1/{peer / ours:.0f} of that")

importing = cost(LIBRARIES, 5)[0]
print(f"importing the libraries: {importing:.2f} s")
for game in "life_and_death", "attack_and_defense", "hearts":
    seconds = cost([*RULESRUN, "validate", game], 5)[0]
    print(f"  validate {game}: {seconds:.2f} s, {seconds / importing:.1f} times that")

for games in 2_000, 20_000:
    megabytes = cost([*RULESRUN, "simulate", "attack_and_defense", "--engine", "python", "-n", str(games)])[1]
    print(f"simulate, {games:,} games: {megabytes:.0f} MB")
