"""What is listened for, and what a child's own words may refer to just now."""

from collections.abc import Iterable
from dataclasses import replace

from voice_game.core.players import Player
from voice_game.core.statechart import Option, Question
from voice_game.core.turn import Entry, IntentFilter, Offer, Referents, SlotList
from voice_game.dialogue import seating
from voice_game.dialogue.chart import Tag
from voice_game.dialogue.scene import FullScene


def intent_filter_for(scene: FullScene, question: Question | None) -> IntentFilter:
    here, topic, lists = scene.machine.here, scene.topic, _lists(scene)
    game = scene.game.name if Tag.GAME in topic.tags else None
    referents = _referents(scene, question)
    if not scene.in_repair or Tag.HOLDING in here.tags:
        asked = question is not None and question.direct
        intents, expected = topic.intents(asked=asked), topic.answers(asked=asked)
        return IntentFilter(intents, expected, lists, False, game, referents)
    missed, passed_on = topic.answers(asked=True), topic.intents(asked=True)
    own = here.answers() - (passed_on - missed)
    any_sound = Tag.ANY_SOUND in here.tags
    # Only a repair with a question of its own stops expecting the answer that it missed.
    expected = own if own and not any_sound else own | missed
    return IntentFilter(here.intents() | passed_on, expected, lists, any_sound, game, referents)


def _lists(scene: FullScene) -> tuple[SlotList, ...]:
    if not scene.is_seated:
        return (_names(seating.known_players(scene)),)
    if Tag.GAME not in scene.topic.tags:
        return (_names(scene.match.setup.players),)
    pieces = scene.game.slot_lists(scene.match.position, scene.pieces)
    return (_names(scene.match.setup.players), *pieces)


def _names(players: Iterable[Player]) -> SlotList:
    return SlotList("player", tuple(Entry(player.name, player.forms) for player in players))


def _referents(scene: FullScene, question: Question | None) -> Referents:
    known = (*scene.content.known, _names(seating.known_players(scene)))
    referents = Referents(known=known, follows_move=scene.counters.just_moved)
    if question is None:
        return referents
    offers, listed = _offers(question.options), _offers(question.in_order)
    return replace(referents, offers=offers, listed=listed, costly=question.costly)


def _offers(options: Iterable[Option]) -> tuple[Offer, ...]:
    return tuple(Offer(option.intent, option.slots) for option in options)
