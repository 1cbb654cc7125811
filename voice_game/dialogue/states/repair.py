"""The ladder for a child who was not understood: "Did you say ...?", "Once more?", then picking.

Nothing here touches the game. Whatever a repair does not take goes to the question it interrupted.
"""

from dataclasses import replace

from voice_game.core.events import Command
from voice_game.core.speech import Line, Speech, Value
from voice_game.core.statechart import Question, Rule, Signal, State
from voice_game.core.turn import Cue
from voice_game.dialogue.chart import Tag
from voice_game.dialogue.scene import FullScene
from voice_game.dialogue.states import picking, resting
from voice_game.dialogue.states.places import BACK, PICK


def _ask_once_more(scene: FullScene) -> Question:
    return picking.in_place_of_question(scene, (Line("once_more"), Cue.SPEAK_NOW))


def _ask_nothing(scene: FullScene) -> Question:
    return picking.in_place_of_question(scene, ())


def _guessed_words(scene: FullScene) -> Value:
    slots = scene.guess.slots
    if "game" in slots:
        return scene.content.menu[str(slots["game"])].title
    # An answer with one piece is named by that alone. Any other command needs its words.
    is_answer = scene.guess.intent in scene.topic.answers(asked=True)
    pieces = [value for slot, value in slots.items() if slot != "player" or len(slots) == 1]
    return pieces[0] if is_answer and len(pieces) == 1 else scene.guess.text


def _ask_check(scene: FullScene) -> Question:
    prompt: Speech = (Line("did_you_say", words=_guessed_words(scene)), Cue.SPEAK_NOW)
    choices = (Line("word.yes"), Line("word.no"))
    return replace(picking.in_place_of_question(scene, prompt), choices=choices)


def _agrees(scene: FullScene) -> bool:
    """A doubtful yes, or the same words again, is a second piece of evidence."""
    same = (scene.intent, scene.slots) == (scene.guess.intent, scene.guess.slots)
    return same or (scene.intent == "yes" and scene.guess.intent != "no")


def _guess(scene: FullScene) -> Command:
    return Command(scene.guess.text, scene.guess.intent, scene.guess.slots)


def _cannot_pick(scene: FullScene) -> bool:
    return not (scene.question and scene.question.options)


def _to_picking(trigger: str) -> tuple[Rule[FullScene], ...]:
    return (Rule(trigger, when=_cannot_pick, to=BACK), Rule(trigger, to=PICK))


def _confirming(*otherwise: Rule[FullScene]) -> tuple[Rule[FullScene], ...]:
    return (
        Rule("yes", to=BACK, then=_guess),
        # The same words again agree, even when they are "no".
        Rule("no", when=_agrees, to=BACK, then=_guess),
        Rule("undo", when=_agrees, to=BACK, then=_guess),
        Rule(Signal.UNSURE, when=_agrees, to=BACK, then=_guess),
        *otherwise,
        *_to_picking(Signal.CLAP),
        *_to_picking(Signal.BUTTON),
    )


STATE: State[FullScene] = State(
    "repair",
    forward_to=BACK,
    ignores=(Signal.SAID, Signal.TALK),
    children=(
        State(
            "once-more",
            ask=_ask_once_more,
            rules=(
                Rule(Signal.UNSURE, do=resting.note_guess, to="check-again"),
                *_to_picking(Signal.MISS),
                *_to_picking(Signal.CLAP),
                *_to_picking(Signal.BUTTON),
            ),
        ),
        State(
            "check",
            ask=_ask_check,
            rules=_confirming(
                Rule("no", to="once-more"),
                Rule("undo", to="once-more"),  # "I didn't say that" is a no here.
                Rule(Signal.UNSURE, when=picking.says_no, to="once-more"),
                Rule(Signal.UNSURE, do=resting.note_guess, to="check-again"),
                Rule(Signal.MISS, to="check-again"),
                Rule("repeat"),
            ),
        ),
        State(
            "check-again",
            ask=_ask_check,
            rules=_confirming(
                *_to_picking("no"),
                *_to_picking("undo"),
                *_to_picking(Signal.UNSURE),
                *_to_picking(Signal.MISS),
                Rule("repeat"),
            ),
        ),
        picking.STATE,
        # With no microphone nobody can answer, so no timer of the game's runs and nobody is nudged.
        State("deaf", ask=_ask_nothing, rules=(Rule(Signal.NUDGE), Rule(Signal.OFFER_HELP))),
        State("back", history=Tag.TOPIC),
    ),
)
