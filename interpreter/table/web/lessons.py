"""Has the expert learn one game at a time, for all the tables that wait for it."""

import asyncio
from dataclasses import dataclass, field

from ...bots.policies.files import PolicyFile
from ...bots.roster import EXPERT
from ...engine.game import Game
from .learner import Report, Watcher, learn

_KEPT_POLICIES = 8  # since the cache may be off
_STARTING, _QUEUED = Report("Starting"), Report("Learning another game first")


@dataclass
class _Lesson:
    task: asyncio.Task[Report] = field(init=False)
    latest: Report = _STARTING
    watchers: list[Watcher] = field(default_factory=list)
    has_begun: bool = False

    def tell(self, report: Report) -> None:
        self.latest = report
        for watcher in self.watchers:
            watcher(report)


class Lessons:
    def __init__(self) -> None:
        self._lessons: dict[str, _Lesson] = {}
        self._learned: dict[str, Report] = {}
        self._one_at_a_time = asyncio.Lock()

    async def close(self) -> None:
        tasks = [lesson.task for lesson in self._lessons.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def outcome(self, game: Game, watcher: Watcher) -> Report:
        """The watcher is told of any wait. A lesson that has begun goes on without it, so a reload loses nothing."""
        key, cached = await asyncio.to_thread(_look_up, game)
        if cached:
            return Report(policy=cached.data)
        if key in self._learned:
            return self._learned[key]
        if (lesson := self._lessons.get(key)) is None:
            lesson = self._lessons[key] = _Lesson(_QUEUED if self._lessons else _STARTING)
            lesson.task = asyncio.create_task(self._give(lesson, key, game))
        lesson.watchers.append(watcher)
        try:
            watcher(lesson.latest)
            return await asyncio.shield(lesson.task)
        finally:
            lesson.watchers.remove(watcher)
            if not (lesson.watchers or lesson.has_begun):
                lesson.task.cancel()
                del self._lessons[key]

    async def _give(self, lesson: _Lesson, key: str, game: Game) -> Report:
        async with self._one_at_a_time:
            lesson.has_begun = True
            try:
                lesson.tell(_STARTING)
                last = await learn(game, lesson.tell)
            finally:
                del self._lessons[key]
        if last.policy:
            self._learned = dict([*self._learned.items(), (key, last)][-_KEPT_POLICIES:])
        return last


def _look_up(game: Game) -> tuple[str, PolicyFile | None]:
    from ...bots.learning.training import cached_policy, key_of_policy

    return key_of_policy(game), cached_policy(EXPERT, game)
