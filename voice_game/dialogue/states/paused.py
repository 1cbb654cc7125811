"""Paused. She may ask things meanwhile, but nothing that she says is a move."""

from dataclasses import replace

from voice_game.core.speech import Line
from voice_game.core.statechart import Question, Rule, Signal, State
from voice_game.dialogue.chart import Tag
from voice_game.dialogue.scene import FullScene
from voice_game.dialogue.states import curfew, explaining, places, resting, small_talk, toy_box

# During a break, these are far more often said to somebody else.
_IN_THE_ROOM = (
    "chat",
    "silly",
    "animal_noise",
    "thanks",
    "sorry",
    "needs",
    "my_age",
    "cheer",
    "know_how",
    "why",
)


def _ask(scene: FullScene) -> Question:
    return Question(prompt=(Line("paused"),), choices=(Line("phrase.resume"),))


def _in_game(scene: FullScene) -> bool:
    return scene.game_is_bookmarked


_ABOUT_THE_GAME = [rule for rule in explaining.ABOUT_THE_GAME if rule.when is None]
_ANSWERS = (
    *(replace(rule, when=_in_game) for rule in _ABOUT_THE_GAME),
    *(Rule[FullScene](rule.on, refusal="not_started") for rule in _ABOUT_THE_GAME),
    *explaining.RULES,
    *toy_box.RULES,
    *small_talk.RULES,
    *curfew.ANSWERS,
)


def _is_done_waiting(scene: FullScene) -> bool:
    return "done" in scene.slots


STATE: State[FullScene] = State(
    "paused",
    tags=(Tag.PAUSED, Tag.TOPIC),
    ask=_ask,
    rules=(
        Rule("resume", to=places.CARRY_ON),
        Rule("wake", to=places.CARRY_ON),
        Rule(Signal.BUTTON, to=places.CARRY_ON),
        Rule("help"),
        Rule("repeat"),
        Rule("pause"),
        Rule("stop", when=_is_done_waiting, to=places.CARRY_ON),
        Rule("stop", do=resting.say_goodbye, to=places.ASLEEP),
        *(rule for rule in _ANSWERS if rule.on not in _IN_THE_ROOM),
        Rule(Signal.UNSURE, do=resting.note_guess, to="repair.check"),
        Rule(Signal.SLEEP, do=resting.doze_off, to=places.ASLEEP),
        Rule(Signal.TROUBLE, do=resting.tell_trouble),
        resting.PAIRING,
    ),
)
