"""Cadomino's states."""

from dataclasses import replace

from voice_game.core.speech import Line
from voice_game.core.statechart import NEXT, Rule, Signal, State
from voice_game.games.cadomino import answers, calls, cards, steps
from voice_game.games.cadomino.notes import CadominoScene


def _computer_is_due(scene: CadominoScene) -> bool:
    return not cards.is_race(scene) and cards.due_player(scene).computer


def _card_is_open(scene: CadominoScene) -> bool:
    return scene.match.position.card_is_open


def _call_is_pending(scene: CadominoScene) -> bool:
    return _card_is_open(scene) and scene.match.notes.animal is not None


def _forget_half_a_call(scene: CadominoScene) -> None:
    if not _call_is_pending(scene):
        calls.forget_call(scene)


def _is_searching(scene: CadominoScene) -> bool:
    return _card_is_open(scene) and not _call_is_pending(scene)


def _is_stuck(scene: CadominoScene) -> bool:
    return "with" in scene.slots and _is_searching(scene)


def _names_no_animal(scene: CadominoScene) -> bool:
    return not calls.names_animal(scene)


def _think_aloud(scene: CadominoScene) -> None:
    """A robot's own pairs are not read out, since nobody else may answer."""
    robot, animal = cards.due_player(scene), scene.match.position.current.card.animal
    line = Line("cadomino.computer_follows", player=robot.name, animal=animal)
    scene.say(line.by(robot.controller))


def _is_no_novice(scene: CadominoScene) -> bool:
    return not calls.is_novice(scene)


def _said_no(scene: CadominoScene) -> bool:
    return scene.intent in ("no", "undo")


# Each may bring a new card, which would rob a child of the call that she has just made.
_NEW_CARD = ("skip", "easier", "harder", "race", "take_turns", "join", "leave", "no_robot", "redo")

_CALL: tuple[Rule[CadominoScene], ...] = (
    Rule("found", when=calls.names_latecomer, refusal="cadomino.next_card"),
    Rule("found", when=calls.is_out_of_turn, do=answers.whose_turn),
    Rule("found", when=calls.is_later_call, do=calls.stand_by_first_call),
    Rule("found", when=calls.names_animal, do=calls.note_call, to="call"),
    Rule("found", do=calls.note_caller, to="which-animal"),
)
_BARE_ANIMAL: Rule[CadominoScene] = Rule("animal", do=calls.note_call, to="call")
_CORRECTION: Rule[CadominoScene] = Rule("correction", do=calls.note_call, to="call")
_TAKE_BACK: tuple[Rule[CadominoScene], ...] = (
    Rule("no", do=calls.take_call_back, to="route"),
    Rule("undo", do=calls.take_call_back, to="route"),
)
_NAME: tuple[Rule[CadominoScene], ...] = (
    Rule("name", when=calls.names_human, do=calls.greet_caller, to="rustle"),
    Rule("name", when=calls.names_computer, refusal="cadomino.not_a_computer"),
    Rule("name", refusal="cadomino.not_in_card"),
    Rule("found", when=calls.names_latecomer, refusal="cadomino.next_card"),
    Rule("found", when=calls.is_later_call, do=calls.stand_by_first_call),
    Rule("found", when=calls.names_human, do=calls.note_caller, to="call"),
    Rule("found", to="was-it"),
    _CORRECTION,
)


def _step_rules(intent: str) -> tuple[Rule[CadominoScene], ...]:
    return (
        Rule(intent, when=calls.is_out_of_turn, do=answers.whose_turn),
        Rule(intent, when=steps.ends_practice, do=steps.finish_practice, to="verdict"),
        Rule(intent, when=steps.is_final_call, do=calls.note_call, to="call"),
        Rule(intent, when=steps.is_right, do=steps.take_step),
        Rule(intent, when=_names_no_animal),
        Rule(intent, when=steps.is_out_of_tries, do=steps.tell_step, to="verdict"),
        Rule(intent, do=steps.help_more),
    )


FLOW: State[CadominoScene] = State(
    "cadomino",
    rules=(
        Rule("clue", when=_card_is_open, do=answers.clue),
        Rule("clue", refusal="cadomino.card_coming"),
        # Choosing for her might cost her a present.
        *(Rule(intent, _is_searching, answers.clue) for intent in ("you_choose", "too_many")),
        Rule("help", when=_is_stuck, do=answers.clue),
        Rule("both", refusal="cadomino.just_one"),
        Rule("why", do=answers.why),
        Rule("card", do=answers.card),
        *(Rule(intent, _call_is_pending, refusal="cadomino.call_first") for intent in _NEW_CARD),
        Rule("skip", do=answers.skip, to=NEXT),
        Rule("table", do=answers.read_table),
        Rule("who_with", do=answers.who_with),
        Rule("whose_turn", do=answers.whose_turn),
        Rule("how_many", do=answers.how_many),
        Rule("presents_of", do=answers.presents_of),
        Rule("race", when=cards.can_race, do=answers.play_as(cards.RACE), to=NEXT),
        Rule("race", refusal="cadomino.cannot_race"),
        Rule("take_turns", do=answers.play_as(cards.TURNS), to=NEXT),
    ),
    children=(
        State(
            "route",
            enter=_forget_half_a_call,
            rules=(
                Rule(Signal.AT_ONCE, when=cards.needs_card, do=cards.turn_up, to="route"),
                # A call outlasts a pause, or whatever else a rival says before the verdict.
                Rule(Signal.AT_ONCE, when=_call_is_pending, do=calls.recall, to="call"),
                Rule(Signal.AT_ONCE, when=cards.is_race, to="race"),
                Rule(Signal.AT_ONCE, when=_computer_is_due, to="computer"),
                Rule(Signal.AT_ONCE, when=cards.is_step_by_step, to="step"),
                Rule(Signal.AT_ONCE, to="turn"),
            ),
        ),
        State(
            "race",
            ask=cards.ask_race,
            rules=(
                *_CALL,
                # Otherwise a bare name in a race is a child thinking aloud.
                Rule("animal", calls.is_novices_call, calls.coach_call, "call", only_if_asked=True),
                replace(_BARE_ANIMAL, when=_is_no_novice, only_if_asked=True),
                Rule(Signal.WAITED, cards.computer_is_ready, calls.judge_computer, to="verdict"),
                Rule(Signal.WAITED, do=cards.read_again),
                Rule(Signal.NUDGE, when=cards.needs_reminding, do=cards.remind),
            ),
        ),
        State(
            "turn",
            ask=cards.ask_turn,
            rules=(*_CALL, _BARE_ANIMAL, Rule(Signal.WAITED, do=cards.read_again)),
        ),
        State(
            "step",
            ask=cards.ask_step,
            rules=(
                *_step_rules("animal"),
                *_step_rules("found"),
                # By now she has forgotten the pairs, so the question alone would not help.
                Rule(Signal.NUDGE, do=cards.read_step_again),
            ),
        ),
        State(
            "computer",
            enter=_think_aloud,
            rules=(Rule(Signal.SAID, do=calls.judge_computer, to="verdict"),),
        ),
        State("which-animal", ask=cards.ask_animal, rules=(*_CALL, _BARE_ANIMAL, *_TAKE_BACK)),
        State(
            "call",
            rules=(
                Rule(Signal.AT_ONCE, when=calls.caller_is_known, to="rustle"),
                Rule(Signal.AT_ONCE, when=calls.must_guess_caller, to="was-it"),
                Rule(Signal.AT_ONCE, to="who"),
            ),
        ),
        State("who", ask=calls.ask_who, rules=(*_NAME, Rule("me", to="was-it"), *_TAKE_BACK)),
        State(
            "was-it",
            ask=calls.ask_was_it,
            rules=(
                Rule("yes", do=calls.accept_guessed_caller, to="rustle"),
                Rule("no", do=calls.rule_out_guessed_caller, to="call"),
                Rule("undo", do=calls.take_call_back, to="route"),
                Rule("me", refusal="cadomino.which_me"),
                *_NAME,
            ),
        ),
        State(
            "rustle",
            enter=calls.rustle,
            rules=(
                Rule(Signal.SAID, do=calls.judge_child, to="verdict"),
                *_TAKE_BACK,
                _CORRECTION,
                Rule("found", when=calls.corrects_call, do=calls.note_call, to="call"),
                # Taking a call back costs nothing, so a doubtful "no" is enough.
                Rule(Signal.UNSURE, when=_said_no, do=calls.take_call_back, to="route"),
                Rule(Signal.BUTTON, do=calls.take_call_back, to="route"),
            ),
        ),
        State("verdict", rules=(Rule(Signal.SAID, to=NEXT),)),
    ),
)
