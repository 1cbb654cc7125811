"""Asking a player for a move, and working out which one was meant."""

from collections.abc import Iterable
from dataclasses import replace

from voice_game.core.flow import Option, Question
from voice_game.core.players import Level
from voice_game.core.speech import Line, Speech
from voice_game.core.turn import Cue
from voice_game.games.doggone import computer, moves, wishes, wording
from voice_game.games.doggone.board import DOGHOUSE, DOGHOUSE_DOMINO, Place, flipped
from voice_game.games.doggone.notes import Table
from voice_game.games.doggone.rules import Move, Style, legal_moves
from voice_game.games.doggone.wishes import Wish
from voice_game.games.doggone.wording import due_player, short

_PLAIN_TO_TEACH = (Place.EDGE, Place.START)


def sound_for_player(table: Table) -> None:
    if sound := due_player(table).sound:
        table.say(sound)


def _on_easy(table: Table) -> bool:
    return due_player(table).level is Level.EASY


def _hand_if_new(table: Table) -> Speech:
    position, name = table.match.position, due_player(table).name
    if position.turn in table.match.notes.know_their_hands:
        return ()
    # On easy the speaker picks the other half, so a long hand would only be noise.
    if _on_easy(table) and position.style is not Style.CHALLENGE:
        return (Line("doggone.your_count", player=name, count=len(position.hand)),)
    return (Line("doggone.your_hand", player=name, hand=wording.hand(table, position.hand)),)


def _options(table: Table, names: Iterable[str]) -> tuple[Option, ...]:
    return tuple(Option(short(table, name), "play", {"dog": name}) for name in names)


def _practice_move(table: Table) -> Move | None:
    legal = legal_moves(table.match.position) if table.match.practice else []
    return next((move for move in legal if move.end.place in _PLAIN_TO_TEACH), None)


def _ask_practice(table: Table, move: Move) -> Question:
    dog = move.domino[0]
    lesson = Line(
        f"doggone.practice.{'board' if move.end.shows else 'empty_table'}",
        player=due_player(table).name,
        domino=wording.domino(table, move.domino),
        dog=short(table, dog),
    )
    return Question(
        detail=(lesson,),
        prompt=(Line("doggone.ask.practice", dog=dog), Cue.SPEAK_NOW),
        choices=wishes.every_phrase(table.match.position),
        options=_options(table, [dog]),
        hint=Line("doggone.hint.practice", dog=short(table, dog)),
        player=due_player(table),
        likely=(moves.name_said_back(table, dog),),
    )


def ask_turn(table: Table) -> Question:
    if move := _practice_move(table):
        return _ask_practice(table, move)
    offered, name = wording.offered(table), due_player(table).name
    dogs, count = wording.some_of(table, offered), len(offered)
    detail = _hand_if_new(table)
    key = "doggone.ask.after_hand" if detail else "doggone.ask.turn"
    prompt = Line(key, player=name, dogs=dogs, count=count, dog=offered[0])
    return Question(
        detail=detail,
        prompt=(prompt, Cue.SPEAK_NOW),
        choices=wishes.every_phrase(table.match.position),
        options=_options(table, offered if _on_easy(table) else wording.fitting(table)),
        hint=Line("doggone.hint.turn", dog=offered[0]),
        player=due_player(table),
        likely=tuple(moves.name_said_back(table, dog) for dog in wording.fitting(table)),
    )


def _choice(table: Table) -> dict[str, Move]:
    wish = table.match.notes.wish
    return wishes.meanings(table.match.position, wish) if wish else {}


def ask_which(table: Table) -> Question:
    choice = _choice(table)
    doghouse = any(move.domino == DOGHOUSE_DOMINO for move in choice.values())
    key = "doggone.ask.on" if doghouse else "doggone.ask.with"
    return Question(
        prompt=(Line(key, dogs=wording.some_of(table, choice)), Cue.SPEAK_NOW),
        choices=tuple(choice),
        options=_options(table, choice),
        hint=Line("doggone.hint.which", dog=next(iter(choice))),
        player=due_player(table),
        likely=tuple(moves.said_back(table, move) for move in choice.values()),
    )


def _wish(table: Table) -> Wish:
    """After "With poodle or husky?", either name alone completes the earlier wish."""
    wish, earlier = Wish.from_slots(table.slots), table.match.notes.wish
    if earlier and wish == Wish(wish.dog) and wish.dog in _choice(table):
        return earlier.with_second(wish.dog)
    return wish


def _meant(table: Table) -> list[Move]:
    return list(wishes.meanings(table.match.position, _wish(table)).values())


def is_settled(table: Table) -> bool:
    """Where the winning domino goes is no real choice."""
    count, wins = len(_meant(table)), len(table.match.position.hand) == 1
    return count == 1 or (count > 1 and (wins or _on_easy(table) or table.match.practice))


def leaves_a_choice(table: Table) -> bool:
    return len(_meant(table)) > 1


def note_wish(table: Table) -> None:
    """A change of dog is said back, or the question would sound like a repeat of the last."""
    wish, earlier = _wish(table), table.match.notes.wish
    if earlier and earlier.dog != wish.dog:
        table.say(Line("doggone.changed_mind", dog=short(table, wish.dog)))
    table.match.notes = replace(table.match.notes, wish=wish)


def forget_wish(table: Table) -> None:
    table.match.notes = replace(table.match.notes, wish=None)


def play_wish(table: Table) -> None:
    meant, taught = _meant(table), _practice_move(table)
    best = computer.choose(table.match.position, meant, Level.HARD)
    moves.play_for_child(table, taught if taught and taught in meant else best)


def explain_refusal(table: Table) -> None:
    """Say why not. The question that follows names what does fit."""
    position, wish = table.match.position, _wish(table)
    dog, pair = short(table, wish.dog), (wish.dog, wish.other or wish.dog)
    if not any(wish.dog in domino for domino in position.hand):
        reason = Line("doggone.refuse.not_held", what=dog)
    elif wish.other and pair not in position.hand and flipped(pair) not in position.hand:
        reason = Line("doggone.refuse.not_held", what=wording.domino(table, pair))
    elif wishes.meanings(position, Wish(wish.dog, wish.other)):
        reason = Line("doggone.refuse.not_there", dog=dog)
    elif wish.dog == DOGHOUSE:
        reason = Line("doggone.refuse.no_line")
    else:
        reason = Line("doggone.refuse.not_open", dogs=wording.some_of(table, dict.fromkeys(pair)))
    table.say(reason)
    table.ask_briefly()
