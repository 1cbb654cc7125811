"""How the next reply may begin, found by trying each answer on a copy of the conversation."""

from collections.abc import Iterator

from voice_game.core.events import Command, Event, SpeechEnded
from voice_game.core.turn import Delivery, Say
from voice_game.dialogue.dialogue import Dialogue


def openings(dialogue: Dialogue, now: float) -> Iterator[tuple[Say, Delivery]]:
    """For a voice to render while she thinks. Some will come more than once."""
    for event in _likely_events(dialogue):
        if reaction := dialogue.copy().handle(event, now):
            turn = reaction.turn
            if first := next((part for part in turn.speech if isinstance(part, Say)), None):
                yield first, turn.delivery
    scene = dialogue.scene
    for line in scene.question.likely if scene.question else ():
        yield Say(scene.words(line)), dialogue.delivery


def _likely_events(dialogue: Dialogue) -> Iterator[Event]:
    """She may stop after any word, as in "found it"."""
    if (prompt := dialogue.coming_prompt) is None:
        yield SpeechEnded()
        return
    choices = (choice.split() for choice in prompt.choices)
    texts = (" ".join(words[:end]) for words in choices for end in range(1, len(words) + 1))
    for text in dict.fromkeys(texts):
        if match := dialogue.scene.content.grammar.parse(text, dialogue.intent_filter):
            yield Command(text, match.intent, match.slots)
