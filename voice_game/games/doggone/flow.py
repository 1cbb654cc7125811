"""Doggone's states."""

from voice_game.core.speech import Line
from voice_game.core.statechart import NEXT, Rule, Signal, State
from voice_game.games.doggone import advice, answers, moves, rules, turns
from voice_game.games.doggone.notes import DoggoneScene
from voice_game.games.doggone.wording import due_player


def _is_undealt(scene: DoggoneScene) -> bool:
    return not scene.match.notes.dealt


def _computer_is_due(scene: DoggoneScene) -> bool:
    return due_player(scene).computer


def _start_over(scene: DoggoneScene) -> None:
    scene.say(Line("doggone.start_over"))
    scene.ask_briefly()


def _playing(intent: str) -> tuple[Rule[DoggoneScene], ...]:
    return (
        Rule(intent, when=turns.is_settled, do=turns.play_wish, to="moved"),
        Rule(intent, when=turns.leaves_a_choice, do=turns.note_wish, to="which"),
        Rule(intent, when=turns.is_out_of_tries, do=turns.explain_refusal, then=advice.propose),
        Rule(intent, do=turns.refuse),
    )


def _is_stuck(scene: DoggoneScene) -> bool:
    return "with" in scene.slots


def _step_is_forced(scene: DoggoneScene) -> bool:
    """As when the turn has passed from somebody who left to one who cannot play."""
    return rules.forced_step(scene.match.position) is not None


_CHOOSING: tuple[Rule[DoggoneScene], ...] = (
    Rule("clue", do=advice.advise),
    Rule("help", when=_is_stuck, do=advice.advise, then=advice.propose),
    Rule("you_choose", then=advice.take),
    Rule("why", when=turns.asks_about_misfit, do=turns.explain_refusal),
    Rule("why", when=advice.was_given, do=advice.advise),
)


FLOW: State[DoggoneScene] = State(
    "doggone",
    rules=(
        Rule("playable", do=answers.playable),
        Rule("hand", do=answers.hand),
        Rule("open", do=answers.open_ends),
        Rule("table", do=answers.read_table),
        Rule("whose_turn", do=answers.whose_turn),
        Rule("how_many", do=answers.how_many),
        Rule("why", do=answers.why),
        Rule("clue", do=answers.whose_turn),
        Rule("sound_of", when=answers.asks_for_bark, do=answers.bark),
    ),
    children=(
        State(
            "route",
            enter=turns.begin_turn,
            rules=(
                Rule(Signal.AT_ONCE, when=_is_undealt, do=moves.report_deal, to="route"),
                Rule(Signal.AT_ONCE, _step_is_forced, moves.take_forced_steps, to="moved"),
                Rule(Signal.AT_ONCE, _computer_is_due, moves.play_for_computer, to="moved"),
                Rule(Signal.AT_ONCE, do=turns.sound_for_player, to="turn"),
            ),
        ),
        State(
            "turn",
            ask=turns.ask_turn,
            rules=(*_playing("play"), *_CHOOSING, Rule("others", do=answers.other_dogs)),
        ),
        State(
            "which",
            ask=turns.ask_which,
            rules=(
                *_playing("play"),
                *_playing("other_half"),
                *_CHOOSING,
                Rule("no", do=_start_over, to="route"),
                Rule("undo", do=_start_over, to="route"),
            ),
        ),
        State("moved", rules=(Rule(Signal.SAID, to=NEXT),)),
    ),
)
