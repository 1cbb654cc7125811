"""Answers to what a player may ask at any moment of Cadomino."""

from collections.abc import Callable
from dataclasses import replace

from voice_game.core.match import Match
from voice_game.core.speech import Line, all_of
from voice_game.games.cadomino import cards, rules
from voice_game.games.cadomino.layout import CHAIN_LENGTH
from voice_game.games.cadomino.notes import Notes, Table


def _scores(match: Match[rules.Position, Notes]) -> dict[str, Line]:
    held = zip(match.setup.players, match.position.won, strict=True)
    return {p.name: Line("cadomino.score_of", player=p.name, count=len(won)) for p, won in held}


def standing(match: Match[rules.Position, Notes]) -> Line:
    return Line("sentence", words=all_of(_scores(match).values()))


def presents_of(table: Table) -> None:
    table.say(Line("sentence", words=_scores(table.match)[str(table.slots["player"])]))


def who_with(table: Table) -> None:
    animal = str(table.slots["animal"])
    a, b = (cards.with_colour(table, n) for n in table.match.position.layout.partners(animal))
    table.say(Line("cadomino.who_with", animal=animal, a=a, b=b))


def card(table: Table) -> None:
    table.say(cards.card_line(table))


def read_table(table: Table) -> None:
    table.say(*cards.reading(table))


def clue(table: Table) -> None:
    """One more domino of the chain each time, but never the last of a whole card."""
    notes, chain = table.match.notes, table.match.position.current.chain
    step = notes.step if cards.is_step_by_step(table) else min(notes.clues, CHAIN_LENGTH - 2)
    table.match.notes = replace(notes, clues=notes.clues + 1)
    table.say(Line("cadomino.clue", a=chain[step], b=chain[step + 1]))


def skip(table: Table) -> None:
    table.match.position = rules.discard_open_card(table.match.position)
    table.say(Line("cadomino.skipped"))
    if table.match.practice:
        table.end_practice()


def whose_turn(table: Table) -> None:
    if cards.is_race(table) and not cards.is_alone(table):
        table.say(Line("cadomino.everybody"))
    else:
        table.say(Line("whose_turn", player=cards.due_player(table).name))


def how_many(table: Table) -> None:
    held = zip(table.match.setup.players, table.match.position.won, strict=True)
    needs = (
        Line("cadomino.needs", player=player.name, count=rules.CARDS_TO_WIN - len(won))
        for player, won in held
    )
    table.say(Line("sentence", words=all_of(needs)))


def play_as(way: str) -> Callable[[Table], None]:
    def choose(table: Table) -> None:
        options = table.match.setup.options - {cards.RACE, cards.TURNS} | {way}
        table.match.setup = replace(table.match.setup, options=options)
        table.say(Line(f"cadomino.now.{way}"))

    return choose
