"""Feelings, silliness and questions about the speaker. Each gets a short, kind line."""

from voice_game.core.speech import Line
from voice_game.core.statechart import Rule
from voice_game.dialogue.scene import FullScene

_ONE_LINE = (
    *("hello", "thanks", "sorry", "love", "cheer", "losing", "unfair", "cross", "bored", "sad"),
    *("scared", "needs", "silly", "animal_noise", "chat", "my_name", "my_age"),
    *("who_are_you", "are_you_there", "where", "blind", "cannot_do", "why"),
)


def reply(scene: FullScene) -> None:
    key = f"reply.{scene.intent}"
    scene.say(Line(scene.own_or_shared(key) if scene.is_seated else key))
    scene.draft.repeatable = False


RULES: tuple[Rule[FullScene], ...] = (
    *(Rule(intent, do=reply) for intent in _ONE_LINE),
    Rule("know_how", refusal="reply.know_how"),
    Rule("hurt", do=reply, to="paused"),
)
