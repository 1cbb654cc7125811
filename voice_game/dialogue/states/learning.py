"""Around a lesson: the offer, whose voice it is, and which words come next.

A child who needs it cannot yet say yes, so any noise accepts the offer, and silence declines it.
"""

from dataclasses import replace

from voice_game.core.learnt import OWN_NAME, has_room, is_taught
from voice_game.core.players import Player
from voice_game.core.speech import Line, one_of
from voice_game.core.statechart import (
    MOST_OPTIONS,
    Option,
    Question,
    Rule,
    Signal,
    State,
    yes_or_no,
)
from voice_game.core.turn import Cue
from voice_game.dialogue import misheard, seating
from voice_game.dialogue.chart import Tag
from voice_game.dialogue.scene import FullScene, Teaching
from voice_game.dialogue.states import picking
from voice_game.dialogue.states.places import BACK, CARRY_ON, LEARNING, LESSON, OFFER, PICK, PLAN
from voice_game.language.words import is_sentence

_TIME_TO_ACCEPT = 6.0  # Seconds.
_ASKING = "learn my voice"


def _pupil(scene: FullScene) -> Player:
    if scene.teaching.pupil is None:
        raise LookupError("nobody is teaching the speaker")
    return scene.teaching.pupil


def _untaught(scene: FullScene, player: Player) -> list[tuple[str, ...]]:
    """What is left of each round."""
    voice, passed = scene.family.voice(player), scene.teaching.passed
    return [
        tuple(w for w in words if not (is_taught(voice, w) or w in passed) and has_room(voice, w))
        for words in scene.content.syllabus.rounds(scene.content.pieces)
    ]


# The offer


def _is_due_an_offer(scene: FullScene) -> bool:
    """Once if she declines. One who accepted may need it another day, until she can ask."""
    may_learn = scene.can.learns and scene.may_change("words")
    is_needed = may_learn and scene.question is not None and misheard.is_often(scene)
    if not is_needed or Tag.LESSON in scene.topic.tags or misheard.key(scene) in scene.offered:
        return False
    if (player := misheard.talker(scene)) is None:
        return not scene.family.declined_a_lesson
    can_ask = is_taught(scene.family.voice(player), _ASKING)
    return not (can_ask or scene.family.profile(player).declined_a_lesson)


def _note_offer(scene: FullScene) -> None:
    scene.misses.clear()
    scene.offered.add(misheard.key(scene))
    scene.teaching = Teaching(misheard.talker(scene), by_offer=True)


def _ask_offer(scene: FullScene) -> Question:
    prompt = (Line("lesson.offer"), Cue.SPEAK_NOW)
    question = picking.in_place_of_question(scene, prompt, _TIME_TO_ACCEPT)
    return replace(question, choices=(Line("word.no"), Line("word.yes")))


def _is_a_noise(scene: FullScene) -> bool:
    wants_a_break = scene.is_loose and scene.intent in ("stop", "pause")
    is_words = wants_a_break or is_sentence(scene.heard.text or scene.noise.text)
    return not (is_words or scene.speaking or scene.noise.busy)


def _decline(scene: FullScene) -> None:
    scene.teaching.was_declined = True
    if pupil := scene.teaching.pupil:
        scene.family = scene.family.with_profile(pupil, declined_a_lesson=True)
    else:
        scene.family = replace(scene.family, declined_a_lesson=True)
    scene.say(Line("lesson.declined"))


OFFERING: Rule[FullScene] = Rule(Signal.MISS, when=_is_due_an_offer, to=OFFER)

OFFER_STATE: State[FullScene] = State(
    "offer-lesson",
    enter=_note_offer,
    ask=_ask_offer,
    tags=(Tag.ANY_SOUND,),
    ignores=(Signal.REMARK,),
    rules=(
        Rule("yes", to=LEARNING),
        Rule(Signal.BUTTON, to=LEARNING),
        *(Rule(refusal, do=_decline, to=BACK) for refusal in ("no", Signal.WAITED)),
        Rule(Signal.UNSURE, when=picking.says_no, do=_decline, to=BACK),
        Rule("repeat"),
        *(Rule(noise, _is_a_noise, to=LEARNING) for noise in (*picking.SOUNDS, Signal.NOISE)),
    ),
)


def _can_learn(scene: FullScene) -> bool:
    return scene.can.learns


def _note_request(scene: FullScene) -> None:
    """It may be asked for on anybody's turn."""
    children = misheard.present(scene)
    scene.teaching = Teaching(children[0] if len(children) == 1 else None)


RULES: tuple[Rule[FullScene], ...] = (
    Rule("learn", when=_can_learn, do=_note_request, to=LEARNING),
    Rule("learn", refusal="lesson.no_microphone"),
)


# Whose voice


def _lacks_pupil(scene: FullScene) -> bool:
    return scene.teaching.pupil is None


def _is_not_understood(scene: FullScene) -> bool:
    return scene.teaching.by_offer


def _candidates(scene: FullScene) -> list[Player]:
    return [*(misheard.present(scene) or seating.known_players(scene))]


def _ask_who(scene: FullScene) -> Question:
    names = [player.name for player in _candidates(scene)]
    offered = names if misheard.present(scene) else names[:MOST_OPTIONS]
    key = "lesson.who" if misheard.present(scene) else "lesson.pick_a_name"
    return Question(
        prompt=(Line(key, names=one_of(offered)), Cue.SPEAK_NOW),
        choices=tuple(names),
        options=tuple(Option(name, "name", {"player": name}) for name in offered),
        hint=Line("hint.name", player=names[0]),
    )


def _named(scene: FullScene) -> Player | None:
    return next((each for each in _candidates(scene) if each.name == scene.slots["player"]), None)


def _names_a_pupil(scene: FullScene) -> bool:
    return bool(_named(scene))


def _note_pupil(scene: FullScene) -> None:
    scene.teaching.pupil = _named(scene)


# Which words


def _needs_first_round(scene: FullScene) -> bool:
    return bool(_untaught(scene, _pupil(scene))[0])


def _has_more(scene: FullScene) -> bool:
    return any(_untaught(scene, _pupil(scene)))


def _begin_round(scene: FullScene) -> None:
    pupil = _pupil(scene)
    scene.family = scene.family.with_profile(pupil, declined_a_lesson=False)
    scene.offered.add(pupil.id)
    if not scene.teaching.has_begun:
        is_new = not _taught(scene)
        scene.say(Line("lesson.how" if is_new else "lesson.carry_on", player=pupil.name))
    scene.teaching.begin(next(filter(None, _untaught(scene, pupil))))


def _ask_more(scene: FullScene) -> Question:
    key = "lesson.ask_more" if scene.teaching.has_begun else "lesson.ask_new"
    return yes_or_no(Line(key), player=_pupil(scene))


def _has_done_some(scene: FullScene) -> bool:
    return scene.teaching.has_begun


def _thank(scene: FullScene) -> None:
    scene.say(Line("lesson.over"))


def _ask_afresh(scene: FullScene) -> Question:
    return yes_or_no(Line("lesson.ask_afresh"), player=_pupil(scene))


def _taught(scene: FullScene) -> list[str]:
    voice = scene.family.voice(_pupil(scene))
    return [words for words in voice if is_taught(voice, words)]


def _ask_which(scene: FullScene) -> Question:
    words = _taught(scene)
    return Question(
        prompt=(Line("lesson.ask_which"), Cue.SPEAK_NOW),
        choices=tuple(Line("phrase.learn", words=each) for each in words),
        options=tuple(Option(label(each), "learn_word", {"word": each}) for each in words),
        listed=(),
        hint=Line("lesson.hint_which", words=words[-1]),
        player=_pupil(scene),
    )


def label(words: str) -> Line | str:
    return Line("lesson.your_name") if words == OWN_NAME else words


def _begin_word(scene: FullScene) -> None:
    scene.teaching.begin((str(scene.slots["word"]),))


# Afterwards


def _is_new_to_the_set_up(scene: FullScene) -> bool:
    """She has just said who she is, and could hardly say it again."""
    pupil, form = scene.teaching.pupil, scene.form
    if pupil is None or misheard.present(scene):
        return False
    others = seating.usual_players(scene) if form.count is None else form.humans
    return all(player.id != pupil.id for player in others)


def _bring_to_the_set_up(scene: FullScene) -> None:
    if scene.form.count is None:
        scene.form.proposed = _pupil(scene).name
    else:
        seating.add_to_form(scene, _pupil(scene))


def _has_pupil(scene: FullScene) -> bool:
    return not _lacks_pupil(scene)


STATE: State[FullScene] = State(
    "learning",
    tags=(Tag.LESSON,),
    rules=(
        Rule("learn_word", when=_has_pupil, do=_begin_word, to=LESSON),
        *(Rule[FullScene](intent, to="done") for intent in ("resume", "wake", "undo")),
    ),
    children=(
        State(
            "begin",
            rules=(
                Rule(Signal.AT_ONCE, when=_lacks_pupil, to="who"),
                Rule(Signal.AT_ONCE, when=_needs_first_round, do=_begin_round, to=LESSON),
                Rule(Signal.AT_ONCE, when=_has_more, to="more"),
                Rule(Signal.AT_ONCE, when=_has_done_some, do=_thank, to="done"),
                Rule(Signal.AT_ONCE, to="afresh"),
            ),
        ),
        State(
            "who",
            ask=_ask_who,
            rules=(
                Rule("name", when=_names_a_pupil, do=_note_pupil, to="begin"),
                Rule("name", refusal="lesson.not_a_robot"),
                Rule(Signal.SAID, when=_is_not_understood, do=picking.by_choice, to=PICK),
            ),
        ),
        State(
            "more",
            ask=_ask_more,
            rules=(
                Rule("yes", do=_begin_round, to=LESSON),
                Rule("no", when=_has_done_some, do=_thank, to="done"),
                Rule("no", to="afresh"),
            ),
        ),
        State(
            "afresh",
            ask=_ask_afresh,
            rules=(Rule("yes", to="which"), Rule("no", to="done")),
        ),
        # The word that needs teaching again is the very one that is not understood.
        State("which", ask=_ask_which, rules=(Rule(Signal.SAID, do=picking.by_choice, to=PICK),)),
        State(
            "done",
            rules=(
                Rule(Signal.AT_ONCE, _is_new_to_the_set_up, _bring_to_the_set_up, to=PLAN),
                Rule(Signal.AT_ONCE, to=CARRY_ON),
            ),
        ),
    ),
)
