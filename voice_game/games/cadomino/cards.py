"""Turning up a card and reading it: as a race, in turns, or step by step."""

from dataclasses import replace

from voice_game.core.flow import Option, Question
from voice_game.core.players import Level, Player
from voice_game.core.speech import Line, Speech, Value
from voice_game.core.turn import Cue, Part, Pause
from voice_game.games.cadomino import computer, rules
from voice_game.games.cadomino.layout import CHAIN_LENGTH, CHAINS, Domino
from voice_game.games.cadomino.notes import Notes, Table

RACE, TURNS = "race", "turns"
BREATH = Pause(0.4)
_CARDS_WITH_COACHING = 2


def _has_computers(table: Table) -> bool:
    return any(player.computer for player in table.match.setup.players)


def can_race(table: Table) -> bool:
    """Without a timer, a computer would never call."""
    return not (table.words_only and _has_computers(table))


def _should_race(table: Table) -> bool:
    setup = table.match.setup
    if table.match.practice or TURNS in setup.options or not can_race(table):
        return False
    levels = {player.level for player in setup.humans}
    fair = len(levels) == 1 and Level.EASY not in levels
    return RACE in setup.options or (fair and not any(p.picks_by_sound for p in setup.humans))


def due_player(table: Table) -> Player:
    return table.match.setup.players[table.match.position.turn]


def _level_due(table: Table) -> Level:
    if table.match.practice:
        return Level.EASY
    if _should_race(table) or due_player(table).computer:
        return min((player.level for player in table.match.setup.humans), key=CHAINS.__getitem__)
    return due_player(table).level


def is_race(table: Table) -> bool:
    return table.match.position.current.seat is None


def is_alone(table: Table) -> bool:
    return len(table.match.setup.players) == 1


def is_step_by_step(table: Table) -> bool:
    return not is_race(table) and table.match.position.current.level is Level.EASY


def needs_card(table: Table) -> bool:
    """No card is open, or it was read for another level or way of playing."""
    position = table.match.position
    if not position.card_is_open:
        return True
    return position.current.level != _level_due(table) or is_race(table) != _should_race(table)


def turn_up(table: Table) -> None:
    position = rules.turn_up(table.match.position, _level_due(table), race=_should_race(table))
    table.match.notes = Notes()
    table.change(position, "card")
    player = due_player(table)
    if table.match.practice:
        table.say(Line("cadomino.practice", player=player.name))
    elif is_race(table):
        is_first = position.turned_up == 1
        table.say(BREATH, Line("cadomino.first_card" if is_first else "cadomino.new"))
    else:
        table.say(player.sound or BREATH)
        if player.computer or not is_step_by_step(table):
            table.say(Line("cadomino.your_card", player=player.name))


def card_line(table: Table) -> Line:
    card = table.match.position.current.card
    return Line("cadomino.card", animal=card.animal, colour=card.colour, present=card.present)


def with_colour(table: Table, name: str) -> Value:
    """Only the card's colour is ever spoken."""
    position = table.match.position
    colour = position.layout.animals[name].colour
    spoken = colour == position.current.card.colour
    return Line("cadomino.coloured", colour=colour, animal=name) if spoken else name


def _steps(table: Table) -> list[tuple[Domino, ...]]:
    reading = table.match.position.current.reading
    size = len(reading) // CHAIN_LENGTH
    return [reading[start : start + size] for start in range(0, len(reading), size)]


def _read(table: Table, dominoes: tuple[Domino, ...]) -> Speech:
    return tuple(
        Line("cadomino.domino", a=with_colour(table, a), b=with_colour(table, b))
        for a, b in dominoes
    )


def reading(table: Table) -> Speech:
    speech: list[Line | Part] = []
    for step in _steps(table):
        speech += [*_read(table, step), BREATH]
    return tuple(speech)


def said_back(animal: str) -> Line:
    return Line("cadomino.said_back", animal=animal)


def _calls(animals: list[str]) -> tuple[Line, ...]:
    return tuple(Line("cadomino.call", animal=animal) for animal in animals)


def _ask_for_call(table: Table, prompt: Line, hint: str) -> Question:
    position = table.match.position
    return Question(
        detail=(card_line(table), BREATH, *reading(table)),
        prompt=(prompt, Cue.SPEAK_NOW),
        choices=_calls(sorted(position.layout.animals)),
        options=tuple(Option(name, "found", {"animal": name}) for name in position.coloured),
        hint=Line(hint),
        player=None if is_race(table) else due_player(table),
        wait=next_wait(table),
        likely=tuple(map(said_back, position.coloured)),
    )


def ask_race(table: Table) -> Question:
    key = "race" if needs_reminding(table) else "alone" if is_alone(table) else "race_coached"
    return _ask_for_call(table, Line(f"cadomino.ask.{key}"), "cadomino.hint.race")


def needs_reminding(table: Table) -> bool:
    """The question no longer says how to call."""
    return not is_alone(table) and table.match.position.turned_up > _CARDS_WITH_COACHING


def remind(table: Table) -> None:
    """She may be waiting because the bare name that she called out was ignored."""
    table.say(Line("cadomino.nudge"))


def ask_turn(table: Table) -> Question:
    return _ask_for_call(table, Line("cadomino.ask.turn"), "cadomino.hint.turn")


def ask_animal(table: Table) -> Question:
    question = _ask_for_call(table, Line("cadomino.ask.animal"), "cadomino.hint.turn")
    return replace(question, wait=None)


def step_animals(table: Table) -> list[str]:
    return [name for domino in _steps(table)[table.match.notes.step] for name in domino]


def step_answers(table: Table) -> list[str]:
    here = table.match.position.current.chain[table.match.notes.step]
    return [name for name in step_animals(table) if name != here]


def _step_opening(table: Table) -> Speech:
    """The card is told in two parts, each just when it is needed."""
    card, step = table.match.position.current.card, table.match.notes.step
    if step == 0:
        key = "cadomino.practice_follow" if table.match.practice else "cadomino.follow"
        return (Line(key, player=due_player(table).name, animal=card.animal), BREATH)
    if step == CHAIN_LENGTH - 1:
        return (Line("cadomino.last_step", colour=card.colour, present=card.present), BREATH)
    return ()


def ask_step(table: Table) -> Question:
    position, step = table.match.position, table.match.notes.step
    here, others = position.current.chain[step], step_answers(table)
    callable_now = () if table.match.practice else position.layout.animals
    unread = sorted(set(callable_now) - set(step_animals(table)))
    return Question(
        detail=(*_step_opening(table), *_read(table, _steps(table)[step])),
        prompt=(Line("cadomino.ask.step", animal=here), Cue.SPEAK_NOW),
        choices=(*others, *_calls(unread)),
        options=tuple(Option(name, "animal", {"animal": name}) for name in others),
        hint=Line("cadomino.hint.step", animal=here),
        player=due_player(table),
        likely=tuple(map(said_back, others)),
    )


def read_step_again(table: Table) -> None:
    table.say(Line("cadomino.step_again"))
    table.ask_in_full()


def _until_computer_calls(table: Table) -> float | None:
    if not (is_race(table) and _has_computers(table)):
        return None
    guess = computer.next_guess(table.match.position, table.match.setup)
    return max(guess.seconds * table.timing.computer_pace - table.match.notes.waited, 0)


def next_wait(table: Table) -> float | None:
    """Seconds until a computer calls or, on hard, the dominoes are read again."""
    reread = table.timing.reread if table.match.position.current.level is Level.HARD else None
    return min((s for s in (_until_computer_calls(table), reread) if s is not None), default=None)


def computer_is_ready(table: Table) -> bool:
    return _until_computer_calls(table) == next_wait(table)


def read_again(table: Table) -> None:
    notes = table.match.notes
    table.match.notes = replace(notes, waited=notes.waited + table.timing.reread)
    table.ask_in_full()
