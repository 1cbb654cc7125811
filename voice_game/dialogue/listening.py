"""What is listened for, and what a child's own words may refer to just now."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from voice_game.core.game import slot_list
from voice_game.core.learnt import OWN_NAME, LearntVoice
from voice_game.core.players import Player
from voice_game.core.statechart import Option, Question
from voice_game.core.turn import Entry, IntentFilter, KnownVoice, Lesson, Offer, Referents, SlotList
from voice_game.dialogue import keepsakes, seating
from voice_game.dialogue.chart import Tag
from voice_game.dialogue.scene import FullScene

_GUESS = "first_name"  # The intent and the list that give a guess at her name.


def intent_filter_for(scene: FullScene, question: Question | None) -> IntentFilter:
    if Tag.TAKES_EXAMPLES in scene.machine.here.tags:
        return _in_a_lesson(scene)
    intents, expected = _intents(scene, question)
    return IntentFilter(
        intents,
        expected,
        (*_lists(scene), *_exhibits(scene)),
        any_sound=Tag.ANY_SOUND in scene.machine.here.tags,
        game=scene.game.name if Tag.GAME in scene.topic.tags else None,
        referents=_referents(scene, question),
        voices=_voices(scene, question.player if question else None),
        wants_examples=scene.surroundings.keeps_learning,
        talker=question.player.id if question and question.player else None,
    )


def _intents(scene: FullScene, question: Question | None) -> tuple[frozenset[str], frozenset[str]]:
    """All that are listened for, and those of them that are answers."""
    here, topic = scene.machine.here, scene.topic
    if not scene.in_repair or Tag.HOLDING in here.tags:
        asked = question is not None and question.direct
        return topic.intents(asked=asked), topic.answers(asked=asked)
    missed, passed_on = topic.answers(asked=True), topic.intents(asked=True)
    own = here.answers() - (passed_on - missed)
    # Only a repair with a question of its own stops expecting the answer that it missed.
    expected = own if own and Tag.ANY_SOUND not in here.tags else own | missed
    return here.intents() | passed_on, expected


def _in_a_lesson(scene: FullScene) -> IntentFilter:
    """A command is not obeyed while it is itself being taught."""
    teaching, intents = scene.teaching, scene.machine.here.intents()
    if pupil := teaching.pupil:
        meant = scene.content.grammar.parse(teaching.words, IntentFilter(intents))
        lesson = Lesson(
            pupil.name if teaching.words == OWN_NAME else teaching.words, teaching.attempts
        )
        voices = (known_voice(scene.family.voice(pupil), pupil.name),)
        return IntentFilter(intents - {meant and meant.intent}, voices=voices, lesson=lesson)
    players = seating.known_players(scene)
    named = _names(each for each in players if not seating.is_nickname(each)).entries
    learnt = {each.name: scene.family.voice(each).get(OWN_NAME) for each in players}
    return IntentFilter(
        intents | {_GUESS},
        frozenset({_GUESS}),
        (SlotList(_GUESS, (*named, *_first_names(scene).entries)),),
        voices=(KnownVoice({name: each for name, each in learnt.items() if each}),),
        lesson=Lesson("", teaching.attempts),
    )


def known_voice(voice: LearntVoice, name: str, *, may_answer: bool = True) -> KnownVoice:
    learnt = {name if words == OWN_NAME else words: voice[words] for words in voice}
    return KnownVoice(learnt, may_answer)


def _voices(scene: FullScene, due: Player | None) -> tuple[KnownVoice, ...]:
    if not scene.family.voices:
        return ()
    players = scene.children if scene.is_seated else seating.known_players(scene)
    return tuple(
        known_voice(voice, player.name, may_answer=due is None or due.id == player.id)
        for player in players
        if (voice := scene.family.voice(player))
    )


def _lists(scene: FullScene) -> tuple[SlotList, ...]:
    names = _names(scene.match.setup.players if scene.is_seated else seating.known_players(scene))
    if Tag.GAME in scene.topic.tags:
        return (names, *scene.game.slot_lists(scene.match.position, scene.pieces))
    if Tag.ASKS_NAME in scene.topic.tags:  # Or any name would be heard as the nearest nickname.
        return names, _first_names(scene)
    return (names, _teachable(scene)) if Tag.LESSON in scene.topic.tags else (names,)


def _exhibits(scene: FullScene) -> tuple[SlotList, ...]:
    if Tag.SHELF not in scene.machine.here.tags:
        return ()
    # Or a toy that she has not won would be heard as one that she has.
    others = keepsakes.every_toy(scene) if scene.shelf.name == "toys" else ()
    names = {each.name for each in (*scene.shelf.exhibits, *others)}
    return (slot_list("exhibit", names, scene.content.pieces),)


def _first_names(scene: FullScene) -> SlotList:
    known = {player.name.casefold() for player in seating.known_players(scene)}
    others = (name for name in scene.content.first_names if name.casefold() not in known)
    return SlotList(_GUESS, tuple(Entry(name, (name,)) for name in others))


def _teachable(scene: FullScene) -> SlotList:
    planned = chain(*scene.content.syllabus.rounds(scene.content.pieces))
    known = scene.family.voice(scene.teaching.pupil) if scene.teaching.pupil else {}
    return SlotList("word", tuple(Entry(w, (w,)) for w in dict.fromkeys((*planned, *known))))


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
