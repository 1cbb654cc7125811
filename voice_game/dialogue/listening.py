"""What to listen for, derived from the machine."""

from voice_game.core.flow import Signal
from voice_game.core.players import Player
from voice_game.core.turn import Entry, Listening, SlotList
from voice_game.dialogue import seating
from voice_game.dialogue.conversation import Conversation
from voice_game.dialogue.states import GAME, is_within


def in_repair(talk: Conversation) -> bool:
    return talk.content.chart.takes(talk.state, Signal.FORWARD)


def listening_for(talk: Conversation) -> Listening:
    chart, state = talk.content.chart, talk.state
    intents, expected = chart.intents(state), chart.answers(state)
    if in_repair(talk):
        intents |= chart.intents(talk.interrupted, asked=True)
        # A repair with no question of its own is waiting for the answer that it missed.
        if not expected or chart.takes(state, Signal.TALK):
            expected |= chart.answers(talk.interrupted, asked=True)
    lists = _lists(talk, talk.interrupted if in_repair(talk) else state)
    return Listening(intents, expected, lists, any_sound=_any_sound(talk))


def _any_sound(talk: Conversation) -> bool:
    return in_repair(talk) and talk.content.chart.takes(talk.state, Signal.TALK)


def _lists(talk: Conversation, state: str) -> tuple[SlotList, ...]:
    if not is_within(state, GAME):
        return (_names(seating.known_players(talk)),)
    pieces = talk.game.slot_lists(talk.match.position, talk.pieces)
    return (_names(talk.match.setup.players), *pieces)


def _names(players: tuple[Player, ...]) -> SlotList:
    return SlotList("player", tuple(Entry(p.name, (p.name, *p.sounds_like)) for p in players))
