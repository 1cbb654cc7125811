"""Answers that choose nothing: "you choose", "that one", "both", "I don't know"."""

from voice_game.core.events import Command, Unsure
from voice_game.core.statechart import Option, Rule
from voice_game.dialogue.scene import FullScene
from voice_game.dialogue.states import helping, small_talk


def _listed(scene: FullScene) -> tuple[Option, ...]:
    """Those that the speaker could choose from on her behalf."""
    return scene.question.in_order if scene.question and not scene.question.costly else ()


def _can_choose(scene: FullScene) -> bool:
    return bool(_listed(scene))


def _has_one_option(scene: FullScene) -> bool:
    return len(_listed(scene)) == 1


def _is_stuck_choosing(scene: FullScene) -> bool:
    return helping.is_stuck(scene) and _can_choose(scene)


def _take_first(scene: FullScene) -> Command:
    return _listed(scene)[0].taken()


def _propose_first(scene: FullScene) -> Unsure:
    return _listed(scene)[0].proposed()


RULES: tuple[Rule[FullScene], ...] = (
    Rule("you_choose", when=_can_choose, then=_take_first),
    Rule("vague", when=_has_one_option, then=_propose_first),
    Rule("help", when=_is_stuck_choosing, then=_propose_first),
    Rule("help", when=helping.is_stuck, do=helping.give_hint),
    Rule("clue", when=_can_choose, then=_propose_first),
    Rule("both", when=_can_choose, do=small_talk.reply, then=_propose_first),
    Rule("too_many", when=_can_choose, do=small_talk.reply, then=_propose_first),
    *(
        Rule(intent, do=helping.give_hint)
        for intent in ("you_choose", "vague", "others", "clue", "both", "too_many")
    ),
)
