"""Whether the voice can say each player's name."""

from collections.abc import Iterator
from functools import cache

from voice_game.appliance.doctor.findings import Finding
from voice_game.core.errors import quoted
from voice_game.settings.schema import PlayerSettings
from voice_game.speaking.espeak import EspeakVoice
from voice_game.speaking.spelling import Phonemes, is_spelled
from voice_game.speaking.text import loses_accents
from voice_game.speaking.voices import Voice

_HOW = "written as it sounds in English, such as `say_as: Win` for Nguyen."


def check_names(players: tuple[PlayerSettings, ...], voice: Voice) -> Iterator[Finding]:
    """Only warnings, since a game with a name that is badly said can still be played."""
    # Piper takes its phonemes from espeak-ng too.
    phonemes = cache((voice if isinstance(voice, EspeakVoice) else EspeakVoice()).phonemes)
    for player in players:
        if trouble := _trouble(player.say_as or player.name, phonemes):
            name = quoted(player.name)
            if player.say_as:
                subject = f"{quoted(player.say_as)}, the say_as of {name}"
                fix = f"Change it to a word {_HOW}"
            else:
                subject, fix = name, f"Give that player a say_as in the settings, {_HOW}"
            summary = f"The voice {trouble} {subject}."
            yield Finding("names", summary, fix, {"player": player.name}, warning=True)


def _trouble(name: str, phonemes: Phonemes) -> str | None:
    if not any(map(str.isalpha, phonemes(name))):
        return "says nothing for"
    if is_spelled(name, phonemes):
        return "spells out"
    return "cannot read the accents in" if loses_accents(name) else None
