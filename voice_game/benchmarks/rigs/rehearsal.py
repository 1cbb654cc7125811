"""A whole game in words, played on a bare loop: what to say, and the replies that are due."""

from typing import Any, NamedTuple

from voice_game.app.assembly import open_dialogue
from voice_game.app.loop import Loop
from voice_game.app.requests import make_request
from voice_game.app.text import WordStation
from voice_game.core.events import Closed
from voice_game.core.game import chance
from voice_game.frontends.wyoming.satellite import Skill
from voice_game.language.text import hear_text
from voice_game.storage.saves import NoSaves

_MOST_ANSWERS = 500
_SLIPS = 0.2  # How often a card gets an answer chosen at random.


class Exchange(NamedTuple):
    said: str
    reply: str


def rehearse(skill: Skill, game: str, players: int, variation: int = 0) -> list[Exchange]:
    """From "Let's play" to the end. Each `variation` picks other names, ages and moves."""
    content, station, saves = skill.content, WordStation(skill.lines), NoSaves()
    request = make_request(content, skill.settings, seed=skill.seed, asleep=True)
    dialogue = open_dialogue(content, skill.settings, request, saves, words_only=True)
    latest: dict[object, Any] = {}
    loop = Loop(dialogue, station, saves, lambda event: latest.update({event["event"]: event}))
    random, exchanges = chance(variation, game), list[Exchange]()

    def say(phrase: str) -> None:
        written = f"{phrase[:1].upper()}{phrase[1:]}."
        loop.handle(hear_text(content.grammar, dialogue.intent_filter, written))
        while not isinstance(event := station.next_event(), Closed):
            loop.handle(event)
        exchanges.append(Exchange(written, station.take_words()))

    loop.start()
    say(f"let's play {content.lines.words(content.menu[game].title, {})}")
    say(str(players))
    while "game_over" not in latest:
        if len(exchanges) > _MOST_ANSWERS:
            raise RuntimeError(f"{game} had not ended after {_MOST_ANSWERS} answers")
        choices = latest["prompt"]["choices"]
        right = [] if random.random() < _SLIPS else _on_the_way(latest.get("table", {}), choices)
        say(random.choice(right or choices))
    return exchanges


def _on_the_way(table: dict[str, Any], choices: list[str]) -> list[str]:
    """The choices that follow a card's dominoes, where there is a card."""
    if "card" not in table:
        return []
    chain, unused = [table["card"]["animal"]], list(table["read"])
    while domino := next((each for each in unused if chain[-1] in each), None):
        unused.remove(domino)
        chain.append(domino[1 - domino.index(chain[-1])])
    steps = [choice for choice in choices if choice in chain[1:]]
    return steps or [choice for choice in choices if choice.endswith(f" {chain[-1]}")]
