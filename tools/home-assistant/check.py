"""Home Assistant's own Wyoming conversation agent plays a game against `voice-game wyoming`.

Home Assistant needs a newer Python than this project does, and about 1 GB, so this is not in CI:

    python tools/home-assistant/check.py PYTHON_3_14 FOLDER

It installs Home Assistant in FOLDER, unless it is there already, and starts the service on a free
loopback port. Half-way through the game the service is killed and started again, and the
conversation is forgotten. Every reply must be the one that the same game gives with no network.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from voice_game.benchmarks.rigs.rehearsal import Exchange, rehearse
from voice_game.benchmarks.rigs.wyoming_service import Service
from voice_game.frontends.wyoming.address import Address
from voice_game.frontends.wyoming.satellite import load_skill
from voice_game.settings.loading import load_settings

HOME_ASSISTANT = "homeassistant==2026.12.2"
SEED = 8


def install(python: Path, folder: Path) -> Path:
    """Home Assistant installs an integration's needs when it loads it, so here we must."""
    own_python = folder / "bin" / "python"
    if not own_python.exists():
        subprocess.run([python, "-m", "venv", folder], check=True)
    pip = [own_python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, HOME_ASSISTANT], check=True)
    (components,) = folder.glob("lib/*/site-packages/homeassistant/components")
    # Its voice code imports hassio without depending on it.
    needed = requirements(components, "wyoming") | requirements(components, "hassio")
    subprocess.run([*pip, *sorted(needed)], check=True)
    return own_python


def requirements(components: Path, domain: str) -> set[str]:
    manifest = json.loads((components / domain / "manifest.json").read_text())
    inherited = (requirements(components, each) for each in manifest.get("dependencies", ()))
    return set(manifest.get("requirements", ())).union(*inherited)


class Agent:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process
        self.conversation_id = None
        print(self._read()["about"])

    def expect(self, said: str, **due: object) -> None:
        request = {"text": said, "conversation_id": self.conversation_id}
        print(json.dumps(request), file=self._process.stdin, flush=True)
        result = self._read()
        self.conversation_id = result["conversation_id"]
        print(f"> {said}\n{result['speech']}")
        if not due.items() <= result.items():
            sys.exit(f"Expected {due}, but got {result}.")

    def play(self, script: list[Exchange]) -> None:
        for said, reply in script:
            self.expect(said, speech=reply, error=None, listens=True)

    def _read(self) -> dict:
        return json.loads(self._process.stdout.readline() or sys.exit("Home Assistant has ended."))


def play(agent: Agent, service: Service, game: str) -> None:
    script = rehearse(load_skill(load_settings(service.settings), SEED), game, players=1)
    middle = (len(script) + 4) // 2  # Four of them are the set-up.
    agent.expect("Turn on the lights.", error="failed_to_handle", listens=False)
    agent.play(script[:middle])
    service.kill()
    service.start()
    agent.conversation_id = None
    print("(The service has restarted, and the conversation is new.)")
    agent.play(script[middle:])
    agent.expect("Stop.", error=None, listens=False)
    agent.expect("Turn off the lights.", error="failed_to_handle", listens=False)
    print(f"Passed: {game} was played to the end in {len(script)} transcripts.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("python", type=Path, help="a Python that Home Assistant supports")
    parser.add_argument("folder", type=Path, help="where Home Assistant is, or is to be, installed")
    parser.add_argument("--game", default="cadomino")
    arguments = parser.parse_args()
    python = install(arguments.python, arguments.folder)
    with tempfile.TemporaryDirectory() as scratch, Service(Path(scratch), SEED) as service:
        host, port = Address.from_uri(service.uri)
        command = [python, Path(__file__).with_name("agent.py"), host, str(port), scratch]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as process:
            play(Agent(process), service, arguments.game)


if __name__ == "__main__":
    main()
