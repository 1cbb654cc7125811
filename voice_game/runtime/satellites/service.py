"""Runs the service until it is told to stop."""

import asyncio
import signal
import sys

from voice_game.files.paths import state_dir
from voice_game.runtime.satellites.address import Address
from voice_game.runtime.satellites.house import House
from voice_game.runtime.satellites.limits import Limits
from voice_game.runtime.satellites.server import serving
from voice_game.runtime.satellites.skill import load_skill
from voice_game.runtime.settings import load_settings


def run_service(uri: str, seed: int | None) -> None:
    address, limits = Address.from_uri(uri), Limits()
    house = House(load_skill(load_settings(), seed), state_dir() / "satellites", limits)
    asyncio.run(_serve_until_signalled(house, address, limits))


async def _serve_until_signalled(house: House, address: Address, limits: Limits) -> None:
    signalled = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, signalled.set)
    async with serving(house, address, limits) as addresses:
        for bound in addresses:
            print(f"Listening on {bound.uri}", flush=True)
            if bound.warning:
                print(f"voice-game: {bound.warning}", file=sys.stderr)
        await signalled.wait()
