"""What to listen for, derived from the machine."""

from voice_game.core.flow import Signal
from voice_game.core.players import Player
from voice_game.core.turn import Entry, Listening, SlotList
from voice_game.dialogue import seating
from voice_game.dialogue.conversation import Conversation
from voice_game.dialogue.states import GAME, is_within


def listening_for(talk: Conversation) -> Listening:
    chart, state = talk.content.chart, talk.state
    if not talk.in_repair:
        return Listening(chart.intents(state), chart.answers(state), _lists(talk, state))
    missed = chart.answers(talk.interrupted, asked=True)
    passed_on = chart.intents(talk.interrupted, asked=True)
    own = chart.answers(state) - (passed_on - missed)
    any_sound = chart.takes(state, Signal.TALK)
    # Only a repair with a question of its own stops expecting the answer that it missed.
    expected = own if own and not any_sound else own | missed
    intents = chart.intents(state) | passed_on
    return Listening(intents, expected, _lists(talk, talk.interrupted), any_sound)


def _lists(talk: Conversation, state: str) -> tuple[SlotList, ...]:
    if not is_within(state, GAME):
        return (_names(seating.known_players(talk)),)
    pieces = talk.game.slot_lists(talk.match.position, talk.pieces)
    return (_names(talk.match.setup.players), *pieces)


def _names(players: tuple[Player, ...]) -> SlotList:
    return SlotList("player", tuple(Entry(p.name, (p.name, *p.sounds_like)) for p in players))
