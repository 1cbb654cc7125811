"""Runs in Home Assistant's Python, for check.py: a line of JSON in, the agent's result out.

The core and the agent are Home Assistant's own. Its web server and discovery are never started.
"""

import asyncio
import json
import sys
from types import SimpleNamespace

from homeassistant.components.conversation import ConversationInput
from homeassistant.components.wyoming.conversation import WyomingConversationEntity
from homeassistant.components.wyoming.data import WyomingService
from homeassistant.const import __version__
from homeassistant.core import Context, HomeAssistant


def send(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


async def main(host: str, port: str, folder: str) -> None:
    service = await WyomingService.create(host, int(port))
    if service is None or service.platforms != ["conversation"]:
        sys.exit("Home Assistant does not take the service for a conversation agent.")
    agent = WyomingConversationEntity(SimpleNamespace(entry_id="check"), service)
    agent.hass = HomeAssistant(folder)
    send(about=f"Home Assistant {__version__} found {agent.name}, in {agent.supported_languages}.")
    while line := await asyncio.to_thread(sys.stdin.readline):
        result = await agent.async_process(
            ConversationInput(
                **json.loads(line),
                context=Context(),
                device_id="0123456789abcdef",
                satellite_id="assist_satellite.playroom",
                language="en",
                agent_id="conversation.voice_game",
            )
        )
        send(
            speech=result.response.speech["plain"]["speech"],
            error=result.response.error_code,
            listens=result.continue_conversation,
            conversation_id=result.conversation_id,
        )
    await agent.hass.async_stop(force=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
