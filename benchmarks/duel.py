"""Random play of a duel with counters on cards and triggers, beside one that does without them."""

from pathlib import Path

import rulesrun
from measuring import rate
from rulesrun.engine.game import rules_of
from rulesrun.engine.random_play import RandomPlay, play_at_random

names = "three_banners", Path(__file__).with_name("slot_duel.yaml")
programs = [rules_of(rulesrun.load(name)).compiled(RandomPlay) for name in names]
best = [0.0, 0.0]
for _ in range(20):  # in turns, so that a busy moment costs both alike
    for index, program in enumerate(programs):
        program.insist_on("native")
        best[index] = max(best[index], rate(lambda games, each=program: play_at_random(each, 1, 0, games), repeats=1))
for name, program, games in zip(names, programs, best, strict=True):
    decisions = play_at_random(program, 1, 0, 1000).sums[2] / 1000  # after the two seats' scores
    print(f"{Path(name).stem}: {games:,.0f} games a second, of {decisions:.0f} decisions each")
print(f"ratio: {best[0] / best[1]:.2f}")
