"""Whether "play spotted dog ... and poodle" ends in the move meant, though its start is answered.

Nine synthetic voices each make the first move of six games, on easy and on normal, with a pause
in the middle. It goes through the whole loop, in a simulated room where the speaker's echo is as
loud as they are, so the second half lands on the reply. They say yes to a check that is right.
Each game has a new listener, which has learnt nothing of their pauses.

The baseline is the same with `audio.barge_in` off, when the speaker waits for the second half.
"""

import itertools
import statistics

from voice_game.benchmarks.figure import Figure
from voice_game.core.players import Level
from voice_game.core.request import Request
from voice_game.settings.schema import AudioSettings, Settings
from voice_game.simulation.answers import is_asked_to_confirm
from voice_game.simulation.conversation import Conversation
from voice_game.simulation.engine import Engine, Opening
from voice_game.simulation.parts import Parts, open_parts
from voice_game.simulation.room import Room
from voice_game.simulation.voices import VOICES

_PAUSES = (1.2, 0.5)  # Seconds. After the shorter, she and the reply begin together.
_GAMES = 6
_ROOM = Room(distance=1, snr_db=30, echo_db=0, seed=21)


def run(quick: bool) -> list[Figure]:
    ours, waiting = (open_parts(Settings(audio=AudioSettings(barge_in=on))) for on in (True, False))
    trials = [*itertools.product(VOICES, range(1 if quick else _GAMES))]

    def share(parts: Parts, pause: float) -> float:
        return 100 * statistics.mean(ends_as_meant(parts, *trial, pause) for trial in trials)

    return [
        Figure(
            f"Of {len(trials)} with a {pause} s pause, the move meant",
            share(ours, pause),
            "%",
            at_least=95,
            baseline=share(waiting, pause),
        )
        for pause in _PAUSES
    ]


def ends_as_meant(parts: Parts, voice: str, game: int, pause: float, room: Room = _ROOM) -> bool:
    level, seed = (Level.EASY, Level.NORMAL)[game % 2], game * len(VOICES) + VOICES.index(voice)
    request = Request("doggone", ("Mia", "Leo"), level=level, seed=seed)
    engine = Engine(parts, Opening(request, room=room), lambda _: None)
    players = Conversation(engine, voice)
    moves = [each for each in players.opening.choices if " on " not in each]
    phrase = moves[seed % len(moves)]
    typed = engine.mark().in_text()
    typed.say(phrase)
    players.say(phrase.replace(" and ", f" (pause {pause}) and "))
    if is_asked_to_confirm(engine):
        players.say(players.right_answer())
    return bool(engine.dialogue.scene.match.position == typed.dialogue.scene.match.position)
