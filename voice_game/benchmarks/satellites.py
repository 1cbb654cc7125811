"""A hundred Home Assistant rooms playing at once.

The real `voice-game wyoming` runs in its own process, with its saves in a temporary folder beside
the real ones, so on the same disk. The `wyoming` library's client opens a connection for each
transcript, as Home Assistant does, and a reply is timed from before it connects until it has
disconnected; the save is on the disk before the reply is sent. The rooms play all four games, with
one to three children, each room making its own choices. Every game is first played alone with no
network, and a room is crossed if any reply differs from that one's.

Each room speaks every 1 to 3 seconds, several times as often as a child who listens to the reply
could, for 30 transcripts or to the end of its game. The baseline is the first few of those rooms
taking turns on the same service. The worst case has no target: all the rooms speak in the same
instant, and queue. Memory is the growth of the service's resident size, divided by the rooms.
"""

import asyncio
import statistics
import tempfile
import time
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from random import Random

from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.rigs.rehearsal import Exchange, rehearse
from voice_game.benchmarks.rigs.usage import usage_of
from voice_game.core.errors import UserError
from voice_game.frontends.wyoming.satellite import load_skill
from voice_game.settings.loading import load_settings
from voice_game.storage.paths import state_dir

_ROOMS, _LONE_ROOMS, _SEED = 100, 8, 8
_PAUSE = (1.0, 3.0)
_BURSTS = 3


@dataclass
class _Tally:
    uri: str
    milliseconds: list[float] = field(default_factory=list)
    crossed: set[str] = field(default_factory=set)

    async def play(self, room: str, script: list[Exchange], *, pausing: bool = False) -> None:
        from voice_game.benchmarks.rigs.wyoming_service import tell

        random = Random(room)
        for said, due in script:
            await asyncio.sleep(random.uniform(*_PAUSE) if pausing else 0)
            started = time.perf_counter()
            reply = await tell(self.uri, said, satellite_id=room)
            self.milliseconds.append(1000 * (time.perf_counter() - started))
            if reply.text != due:
                self.crossed.add(room)

    def percentile(self, rank: int) -> float:
        return statistics.quantiles(self.milliseconds, n=100)[rank - 1]


def run(quick: bool) -> list[Figure]:
    if not find_spec("wyoming"):
        raise UserError(
            "it needs the wyoming library.", 'In a clone, run: pip install ".[wyoming]"'
        )
    from voice_game.benchmarks.rigs.wyoming_service import Service

    state_dir().mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=state_dir()) as folder,
        Service(Path(folder), _SEED) as service,
    ):
        skill = load_skill(load_settings(service.settings), _SEED)
        games = [variant.name for game in skill.content.built_in for variant in game.variants]
        scripts = {
            f"room-{n}": rehearse(skill, games[n % len(games)], 1 + n % 3, n) for n in range(_ROOMS)
        }
        return asyncio.run(_measure(service.uri, service.process.pid, scripts, 6 if quick else 30))


async def _measure(
    uri: str, pid: int, scripts: dict[str, list[Exchange]], length: int
) -> list[Figure]:
    alone, paced, burst = _Tally(uri), _Tally(uri), _Tally(uri)
    for room in list(scripts)[:_LONE_ROOMS]:
        await alone.play(f"lone-{room}", scripts[room][:length])
    before = usage_of(pid)
    ends = {room: min(length, len(script) - _BURSTS) for room, script in scripts.items()}
    await asyncio.gather(*(paced.play(r, scripts[r][: ends[r]], pausing=True) for r in scripts))
    cpu = 1000 * (usage_of(pid).cpu_seconds - before.cpu_seconds) / len(paced.milliseconds)
    for step in range(_BURSTS):
        await asyncio.gather(*(burst.play(r, [scripts[r][ends[r] + step]]) for r in scripts))
    growth = usage_of(pid).megabytes - before.megabytes
    return [
        Figure(f"Crossed games, of {_ROOMS}", len(paced.crossed | burst.crossed), at_most=0),
        Figure("Reply, median", paced.percentile(50), "ms", baseline=alone.percentile(50)),
        Figure(
            "Reply, 95th percentile",
            paced.percentile(95),
            "ms",
            at_most=50,
            baseline=alone.percentile(95),
        ),
        Figure("Reply, 95th percentile, all in the same instant", burst.percentile(95), "ms"),
        Figure("Processor time a reply", cpu, "ms"),
        Figure("Memory a room", growth / _ROOMS, "MB", at_most=1),
        Figure("Memory before the rooms", before.megabytes, "MB"),
    ]
