"""The ladder for a child who was not understood: "Did you say ...?", "Once more?", then picking.

Nothing here touches the game. Whatever a repair does not take goes to the question it interrupted.
"""

from dataclasses import replace

from voice_game.core.flow import Question, Rule, Signal, State
from voice_game.core.speech import Line, Speech, Value
from voice_game.core.turn import Cue
from voice_game.dialogue.conversation import Conversation
from voice_game.dialogue.states import picking, resting
from voice_game.dialogue.states.places import BACK, PICK


def _go_back(talk: Conversation) -> None:
    talk.return_to(talk.interrupted)


def _ask_once_more(talk: Conversation) -> Question:
    return picking.in_place_of_question(talk, (Line("once_more"), Cue.SPEAK_NOW))


def _ask_nothing(talk: Conversation) -> Question:
    return picking.in_place_of_question(talk, ())


def _guessed_words(talk: Conversation) -> Value:
    slots = talk.guess.slots
    if "game" in slots:
        return Line(f"menu.{slots['game']}")
    # An answer with one piece is named by that alone. Any other command needs its words.
    is_answer = talk.guess.intent in talk.content.chart.answers(talk.interrupted, asked=True)
    pieces = [value for slot, value in slots.items() if slot != "player" or len(slots) == 1]
    return pieces[0] if is_answer and len(pieces) == 1 else talk.guess.text


def _ask_check(talk: Conversation) -> Question:
    prompt: Speech = (Line("did_you_say", words=_guessed_words(talk)), Cue.SPEAK_NOW)
    choices = (Line("word.yes"), Line("word.no"))
    return replace(picking.in_place_of_question(talk, prompt), choices=choices)


def _agrees(talk: Conversation) -> bool:
    """A doubtful yes, or the same words again, is a second piece of evidence."""
    same = (talk.intent, talk.slots) == (talk.guess.intent, talk.guess.slots)
    return same or (talk.intent == "yes" and talk.guess.intent != "no")


def _act_on_guess(talk: Conversation) -> None:
    talk.heard = replace(talk.guess, sure=True)
    talk.reply.then = talk.guess.intent


def _cannot_pick(talk: Conversation) -> bool:
    return not (talk.question and talk.question.options)


def _to_picking(trigger: str) -> tuple[Rule[Conversation], ...]:
    return (Rule(trigger, when=_cannot_pick, to=BACK), Rule(trigger, to=PICK))


def _confirming(*otherwise: Rule[Conversation]) -> tuple[Rule[Conversation], ...]:
    return (
        Rule("yes", do=_act_on_guess, to=BACK),
        # The same words again agree, even when they are "no".
        Rule("no", when=_agrees, do=_act_on_guess, to=BACK),
        Rule("undo", when=_agrees, do=_act_on_guess, to=BACK),
        Rule(Signal.UNSURE, when=_agrees, do=_act_on_guess, to=BACK),
        *otherwise,
        *_to_picking(Signal.CLAP),
        *_to_picking(Signal.BUTTON),
    )


STATE: State[Conversation] = State(
    "repair",
    rules=(Rule(Signal.FORWARD, to=BACK),),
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
        State("back", enter=_go_back),
    ),
)
