"""Doggone's states."""

from voice_game.core.flow import NEXT, Rule, Signal, State
from voice_game.core.speech import Line
from voice_game.games.doggone import answers, moves, turns
from voice_game.games.doggone.notes import Table
from voice_game.games.doggone.wording import due_player


def _is_undealt(table: Table) -> bool:
    return not table.match.notes.dealt


def _computer_is_due(table: Table) -> bool:
    return due_player(table).computer


def _start_over(table: Table) -> None:
    table.say(Line("doggone.start_over"))
    table.ask_briefly()


def _playing(intent: str) -> tuple[Rule[Table], ...]:
    return (
        Rule(intent, when=turns.is_settled, do=turns.play_wish, to="moved"),
        Rule(intent, when=turns.leaves_a_choice, do=turns.note_wish, to="which"),
        Rule(intent, do=turns.explain_refusal),
    )


FLOW: State[Table] = State(
    "doggone",
    rules=(
        Rule("playable", do=answers.playable),
        Rule("hand", do=answers.hand),
        Rule("open", do=answers.open_ends),
        Rule("table", do=answers.read_table),
        Rule("whose_turn", do=answers.whose_turn),
        Rule("how_many", do=answers.how_many),
    ),
    children=(
        State(
            "route",
            enter=turns.forget_wish,
            rules=(
                Rule(Signal.AT_ONCE, when=_is_undealt, do=moves.report_deal, to="route"),
                Rule(Signal.AT_ONCE, _computer_is_due, moves.play_for_computer, to="moved"),
                Rule(Signal.AT_ONCE, do=turns.sound_for_player, to="turn"),
            ),
        ),
        State("turn", ask=turns.ask_turn, rules=_playing("play")),
        State(
            "which",
            ask=turns.ask_which,
            rules=(
                *_playing("play"),
                *_playing("other_half"),
                Rule("no", do=_start_over, to="route"),
                Rule("undo", do=_start_over, to="route"),
            ),
        ),
        State("moved", rules=(Rule(Signal.SAID, to=NEXT),)),
    ),
)
