"""The text of the systemd user unit."""

import sys
from collections.abc import Mapping
from pathlib import Path

from voice_game.core.errors import UserError, quoted
from voice_game.storage.paths import from_environment

# The service must find the same settings, saves and models as the shell that installed it.
_CARRIED_OVER = (
    "VOICE_GAME_CONFIG",
    "VOICE_GAME_MODEL",
    "VOICE_GAME_STATE_DIR",
    "XDG_CACHE_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
)

_SOUND_SERVERS = "pipewire.service pipewire-pulse.service wireplumber.service pulseaudio.service"

_UNIT = """\
# Written by `voice-game service install`. Change it with `systemctl --user edit voice-game`.
[Unit]
Description=Voice game: Cadomino and Doggone by voice
After=sound.target {sound_servers}
# Nobody is there to start it again, so never give up.
StartLimitIntervalSec=0

[Service]
Type=notify
ExecStart={command}
# It waits for a speaker, however late that is plugged in.
TimeoutStartSec=infinity
TimeoutStopSec=10
Restart=always
RestartSec=2
# Audio callbacks feed the watchdog. A core dump would put the room's sound on the card.
WatchdogSec=30
WatchdogSignal=SIGKILL
LimitCORE=0
# When the callbacks stop, the likeliest cause is a frozen sound server.
ExecStopPost=-/bin/sh -c '[ "$$SERVICE_RESULT" != watchdog ] || \\
    systemctl --user --no-block try-restart {sound_servers}'
# Scratch files stay in memory, to spare the card.
RuntimeDirectory=voice-game
WorkingDirectory=%t/voice-game
Environment=TMPDIR=%t/voice-game PYTHONUNBUFFERED=1
{environment}StandardOutput=journal
StandardError=journal
SyslogIdentifier=voice-game

[Install]
WantedBy=default.target
"""


def this_install_unit() -> str:
    """The unit that runs this very copy of the program."""
    paths = {name: from_environment(name) for name in _CARRIED_OVER}
    environment = {name: path.absolute() for name, path in paths.items() if path}
    return unit_text(Path(sys.executable), environment)


def unit_text(python: Path, environment: Mapping[str, Path]) -> str:
    return _UNIT.format(
        command=_command(python),
        sound_servers=_SOUND_SERVERS,
        environment="".join(
            f"Environment={_word(f'{name}={path}')}\n" for name, path in environment.items()
        ),
    )


def _command(python: Path) -> str:
    arguments = "-P -m voice_game play --service"
    if set(str(python)).isdisjoint("$'\"\\"):
        return f"{_word(str(python))} {arguments}"
    # systemd takes these characters in an argument, but not in the program's own name.
    program = _word(str(python)).replace("$", "$$")
    return f"""/bin/sh -c 'exec "$$0" "$$@"' {program} {arguments}"""


def _word(text: str) -> str:
    """The text as one word of a unit file, in which `%` would start a specifier."""
    if not text.isprintable():
        raise UserError(
            f"systemd cannot be given the path in {quoted(text)}.", "Rename that folder."
        )
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return f'"{escaped}"'
