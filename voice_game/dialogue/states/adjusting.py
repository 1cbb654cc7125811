"""Slower, faster, louder, quieter, easier and harder."""

from collections.abc import Callable
from dataclasses import replace

from voice_game.core.players import Player
from voice_game.core.speech import Line
from voice_game.core.turn import Cue
from voice_game.dialogue import seating
from voice_game.dialogue.conversation import Conversation

_Action = Callable[[Conversation], None]
_Guard = Callable[[Conversation], bool]


def _speed_steps(talk: Conversation, direction: int) -> int:
    return talk.surroundings.speed.turned(talk.family.speed_steps, direction)


def _volume_steps(talk: Conversation, direction: int) -> int:
    return talk.surroundings.volume.turned(talk.family.volume_steps, direction)


def can_turn_speed(direction: int) -> _Guard:
    return lambda talk: (
        not talk.words_only and (_speed_steps(talk, direction) != talk.family.speed_steps)
    )


def can_turn_volume(direction: int) -> _Guard:
    return lambda talk: (
        not talk.words_only and (_volume_steps(talk, direction) != talk.family.volume_steps)
    )


def turn_speed(direction: int) -> _Action:
    def turn(talk: Conversation) -> None:
        talk.family = replace(talk.family, speed_steps=_speed_steps(talk, direction))
        _acknowledge(talk)

    return turn


def turn_volume(direction: int) -> _Action:
    def turn(talk: Conversation) -> None:
        talk.family = replace(talk.family, volume_steps=_volume_steps(talk, direction))
        _acknowledge(talk)

    return turn


def _acknowledge(talk: Conversation) -> None:
    talk.say(Cue.HEARD, Line(f"adjusted.{talk.intent}"))
    talk.reply.repeatable = False


def _askers(talk: Conversation) -> tuple[Player, ...]:
    """The child whose question is open or, in a race, all of them."""
    due = talk.question and talk.question.player
    return (due,) if due else talk.match.setup.humans


def can_shift_level(direction: int) -> _Guard:
    return lambda talk: any(p.level.shifted(direction) != p.level for p in _askers(talk))


def shift_level(direction: int) -> _Action:
    def shift(talk: Conversation) -> None:
        setup, askers = talk.match.setup, {player.name for player in _askers(talk)}
        players = [
            replace(player, level=player.level.shifted(direction))
            if player.name in askers
            else player
            for player in setup.players
        ]
        for player in players:
            if player.name in askers:
                seating.remember_level(talk, player.name, player.level)
        talk.request = replace(talk.request, level=None)  # What was asked aloud is newer.
        strength = seating.strength(talk.request, (p for p in players if not p.computer))
        seated = tuple(replace(p, level=strength) if p.computer else p for p in players)
        talk.match.setup = replace(setup, players=seated)
        _acknowledge(talk)

    return shift
