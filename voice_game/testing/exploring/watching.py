"""Plays a child's steps, and watches for what must never happen."""

from collections.abc import Sequence
from dataclasses import dataclass

from voice_game.core.errors import UserError
from voice_game.dialogue.states.places import PICK
from voice_game.language.words import LONGEST_NOISE
from voice_game.simulation.conversation import Conversation
from voice_game.simulation.engine import Engine, StuckError, table_of
from voice_game.simulation.history import History
from voice_game.simulation.parts import open_parts
from voice_game.simulation.reply import Reply, words_of
from voice_game.simulation.scoring import Fate, Spoken
from voice_game.testing.cases import Case
from voice_game.testing.expectations import mismatches
from voice_game.testing.exploring.children import Data, talk
from voice_game.testing.runner import act, cut_for, mismatch_of
from voice_game.testing.start import opening_of, settings_of
from voice_game.testing.steps import Step

_PATIENCE = 5  # Seconds.
_KINDS = {"crash": "a crash", "stuck": "a loop", "state": "no sleep after a long silence"}
_GONE_WRONG = {"not_says": "has gone wrong"}  # As it says when it gives up a plugin's game.


@dataclass(frozen=True)
class Play:
    steps: list[Data]  # As they could be taken. After a fault, the last expects its absence.
    fault: str | None
    seconds: float


def play(case: Case, steps: Sequence[Data]) -> Play:
    """`case` gives the top of the script."""
    settings = settings_of(case.script)
    engine = Engine(open_parts(settings), opening_of(case, settings), lambda _: None)
    watcher = _Watcher(engine)
    try:
        fault = watcher.watch(case.voice, steps)
    except UserError:
        raise
    except Exception as error:
        fault = watcher.found(_KINDS[mismatch_of(error).key], _GONE_WRONG)
    engine.close()
    return Play(watcher.taken, fault, engine.seconds)


class _Watcher:
    def __init__(self, engine: Engine) -> None:
        self.taken: list[Data] = []
        self._engine = engine
        self._wished = False  # She has asked for a move, which may be still to come.

    def watch(self, voice: str, steps: Sequence[Data]) -> str | None:
        cuts = [*(cut_for(Step.model_validate(step)) for step in steps), None]
        players = Conversation(self._engine, voice, cuts[0])
        for written, cut in zip(steps, cuts[1:], strict=True):
            self.taken.append(self._possible(written, players))
            step, before = Step.model_validate(self.taken[-1]), self._engine.dialogue.state
            mark = self._engine.mark()
            reply = act(players, step, cut)
            self._wished |= _may_mean_a_move(step, picking=before.startswith(PICK))
            if fault := self._fault(step, reply, mark):
                return fault
            self._wished &= self._engine.was_cut or reply.state == f"{PICK}.picked"
        return None

    def found(self, fault: str, expect: Data) -> str:
        self.taken[-1:] = [{**(self.taken or [{}])[-1], "expect": expect}]
        return fault

    def _possible(self, step: Data, players: Conversation) -> Data:
        """She cannot interrupt a silence, or answer when nothing is asked or nothing is wrong."""
        step = {key: v for key, v in step.items() if key != "interrupt" or self._engine.was_cut}
        try:
            if "answer" in step:
                (players.right_answer if step["answer"] == "right" else players.wrong_answer)()
        except StuckError:
            return {"say": "repeat", **{key: v for key, v in step.items() if key != "answer"}}
        return step

    def _fault(self, step: Step, reply: Reply, before: History) -> str | None:
        scene = self._engine.dialogue.scene
        has_robot = scene.last_match and any(each.computer for each in scene.match.setup.players)
        must_stay = step.restart or not (self._wished or has_robot or step.interrupt)
        is_at_question = step.say and not (step.interrupt or self._engine.was_cut)
        if reply.says(_GONE_WRONG["not_says"]):
            return self.found(_KINDS["crash"], _GONE_WRONG)
        if reply.moves and not self._wished:
            return self.found("a move that nobody meant", {"moves": 0})
        if must_stay and not reply.unchanged:
            return self.found("a change that nobody meant", {"unchanged": True})
        if reply.moves and step.answer and _changes_the_move(reply.spoken[0], before):
            return self.found("a move other than the one meant", {"misheard": 0})
        if is_at_question and reply.spoken[0].fate is Fate.RIGHT and not reply.reacted:
            return self.found("a command that got no reply", {"within": _PATIENCE})
        missed = next(mismatches(step.expect, reply), None) if step.expect else None
        return _KINDS[missed.key] if missed else None


def _changes_the_move(spoken: Spoken, before: History) -> bool:
    """Other words may come to the same move, so both are tried in text."""
    if spoken.fate is not Fate.WRONG or spoken.taken_for is None:
        return False
    tables = []
    for heard in (spoken.meant, spoken.taken_for):
        copy = before.in_text()
        copy.send(heard.to_event())
        tables.append(table_of(copy.dialogue))
    return tables[0] != tables[1]


def _may_mean_a_move(step: Step, *, picking: bool) -> bool:
    """While the options are read out, any noise is an answer, and so is a word or two."""
    if step.say:
        is_noise = picking and len(words_of(step.say)) <= LONGEST_NOISE
        return is_noise or step.say in talk()["commands"]
    return bool(
        step.answer or step.clap or step.button or step.autoplay or (step.noise and picking)
    )
