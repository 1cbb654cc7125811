"""The right answer to the open question, and a wrong one, whatever was dealt."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from voice_game.core.reports import Heard
from voice_game.simulation.engine import Engine, StuckError, table_of
from voice_game.simulation.reply import contains, words_of

_ASKED_TO_CONFIRM = ("repair.check", "awake.are-you-sure")


def is_asked_to_confirm(engine: Engine) -> bool:
    return engine.dialogue.state.startswith(_ASKED_TO_CONFIRM)


def right_answer(engine: Engine, meant: Heard, prefer: Sequence[str] = ()) -> str:
    """`meant` is the players' last answer, which a check may be about."""
    if is_asked_to_confirm(engine):
        last = engine.reply
        was_heard = (last.intent, last.slots) == (meant.intent, meant.slots)
        guess = engine.dialogue.scene.guess
        is_guessed = (guess.intent, guess.slots) == (meant.intent, meant.slots)
        return "yes" if was_heard or is_guessed else "no"
    return best_of(_choices(engine), engine.table, prefer)


def best_of(answers: Sequence[str], table: Mapping[str, Any], prefer: Sequence[str] = ()) -> str:
    """A bare animal comes before a call, so that a card on easy is taken step by step."""
    wishes = (*prefer, *reversed(chain_of(table)))
    exact = (each for wish in wishes for each in answers if words_of(each) == words_of(wish))
    within = (each for wish in wishes for each in answers if contains([each], wish))
    return next(itertools.chain(exact, within, answers))


def wrong_answer(engine: Engine, meant: Heard) -> str:
    """An animal that is off the card's chain, or else a move that the rules refuse."""
    if is_asked_to_confirm(engine):
        return "no" if right_answer(engine, meant) == "yes" else "yes"
    if answer := next(itertools.chain(_off_the_chain(engine), _refused(engine)), None):
        return answer
    raise StuckError(f"no answer is wrong in the state {engine.dialogue.state}")


def _choices(engine: Engine) -> Sequence[str]:
    """While the speaker is still asking, those of the question that is on its way."""
    scene = engine.dialogue.scene
    coming = tuple(map(scene.words, scene.question.choices)) if scene.question else ()
    if not (choices := engine.reply.choices or coming):
        raise StuckError(f"no question is open in the state {engine.dialogue.state}")
    return choices


def _off_the_chain(engine: Engine) -> list[str]:
    """The likeliest slip first: at the step that she is on, and of the card's colour."""
    table = engine.table
    if not (chain := chain_of(table)):
        return []
    read = {animal for domino in table["read"] for animal in domino} - {*chain}
    coloured = {
        each for each in read if table["animals"][each]["colour"] == table["card"]["colour"]
    }
    slips = [
        (len(words_of(choice)) - len(words_of(animal)), animal not in coloured, choice)
        for choice in _choices(engine)
        for animal in read - {table["card"]["animal"]}
        if contains([choice], animal)
    ]
    return [choice for *_, choice in sorted(slips)]


def _refused(engine: Engine) -> Iterator[str]:
    """Each is an answer on offer with one name changed, and is tried in text on a copy."""
    listened_for, choices = engine.dialogue.intent_filter, _choices(engine)
    kinds = ([str(e.value) for e in each.entries] for each in listened_for.lists)
    swaps = [pair for names in kinds for pair in itertools.permutations(names, 2)]
    changed = (choice.replace(*swap, 1) for choice in choices for swap in swaps)
    for phrase in dict.fromkeys(each for each in changed if each not in choices):
        copy = engine.mark().in_text()
        copy.say(phrase)
        after = (copy.dialogue.scene.topic, table_of(copy.dialogue))
        is_answer = engine.meaning_of(phrase).intent in listened_for.expected
        if is_answer and after == (engine.dialogue.scene.topic, engine.table):
            yield phrase


def chain_of(table: Mapping[str, Any]) -> list[str]:
    """Where a `table` event has a card to solve: the animals that its dominoes lead to, in turn."""
    if "card" not in table:
        return []
    here, unused, chain = table["card"]["animal"], list(table["read"]), []
    while domino := next((each for each in unused if here in each), None):
        unused.remove(domino)
        here = domino[1 - domino.index(here)]
        chain.append(here)
    return chain
