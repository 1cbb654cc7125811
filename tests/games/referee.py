"""Referees that know the rules and read only the events. They import nothing from the games."""

from collections import Counter
from itertools import combinations, pairwise

DOGHOUSE = ["doghouse", "doghouse"]
DOGS = ("spotted dog", "poodle", "husky", "bulldog")


def kinds(dominoes):
    return Counter(tuple(sorted(domino)) for domino in dominoes)


def tables_and_ending(events):
    (ending,) = (event for event in events if event["event"] == "game_over")
    return [event for event in events if event["event"] == "table"], ending


def check_cadomino(events):
    tables, ending = tables_and_ending(events)
    scores = dict.fromkeys(tables[0]["scores"], 0)
    for before, table in pairwise([None, *tables]):
        assert max(scores.values()) < 4
        assert (table["animals"], table["dominoes"]) == (
            tables[0]["animals"],
            tables[0]["dominoes"],
        )
        if table["change"] == "card":
            assert table["player"] is None
            check_card(table)
        else:
            assert (before["change"], before["card"]) == ("card", table["card"])
            step = {"right": 1, "wrong": -1}[table["change"]]
            scores[table["player"]] = max(scores[table["player"]] + step, 0)
        assert table["scores"] == scores
    assert ending["reason"] == "won"
    assert ending["winners"] == [name for name, score in scores.items() if score == 4]


def walks(dominoes, start):
    """From each domino that has the start animal: the animals met over three dominoes."""
    for first in (domino for domino in dominoes if start in domino):
        domino, met = first, [start]
        for _ in range(3):
            met += [half for half in domino if half != met[-1]]
            domino = next((d for d in dominoes if met[-1] in d and d is not domino), None)
        yield met


def check_card(table):
    animals, card, read = table["animals"], table["card"], table["read"]
    assert len(table["dominoes"]) == len(animals) == 24
    assert len({animal["present"] for animal in animals.values()}) == 24
    assert set(Counter(animal["colour"] for animal in animals.values()).values()) == {4}
    one_way, other_way = walks(table["dominoes"], card["animal"])
    assert one_way[-1] == other_way[-1]
    assert animals[one_way[-1]] == {"colour": card["colour"], "present": card["present"]}
    assert all(animals[a]["colour"] != card["colour"] for a in one_way[:-1] + other_way[:-1])

    assert not kinds(read) - kinds(table["dominoes"])
    (heard,) = walks(read, card["animal"])
    assert heard in (one_way, other_way)
    coloured = [a for domino in read for a in domino if animals[a]["colour"] == card["colour"]]
    chains = [met for end in coloured for met in walks(read, end)]
    assert len(read) == 3 * len(chains)
    assert len({animal for chain in chains for animal in chain}) == 4 * len(chains)


def ends(table):
    """Each end that can be played on: its line, its side, what it shows, and if it is an edge."""
    for index, line in enumerate(table["lines"]):
        laid = line["dominoes"]
        if not laid:
            yield index, "back", line["edge"], True
        elif laid[-1] != DOGHOUSE or table["game"] != "doggone-challenge":
            yield index, "back", laid[-1][1], False
        if laid and line["edge"] is None:
            yield index, "front", laid[0][0], False


def placements(table, hand):
    """Every board that one domino from the hand could make."""
    boards = []
    for domino in hand:
        for touching, outer in (domino, domino[::-1]):
            for index, side, shows, is_edge in ends(table):
                if domino == DOGHOUSE:
                    fits = not is_edge and shows != "doghouse"
                else:
                    fits = shows in (touching, "doghouse", None)
                lines = [line["dominoes"] for line in table["lines"]]
                laid = lines[index]
                front = [[outer, touching], *laid]
                lines[index] = front if side == "front" else [*laid, [touching, outer]]
                if fits and lines not in boards:
                    boards.append(lines)
    return boards


def board(table):
    return [line["dominoes"] for line in table["lines"]]


def _laid(table):
    return kinds(domino for line in board(table) for domino in line)


def _held(table):
    return [domino for hand in table["hands"].values() for domino in hand]


def _everything(table):
    return _laid(table) + kinds([*_held(table), *table["pile"], *table["aside"]])


def _check_deal(table, all_dominoes):
    if table["game"] == "super-woof":
        bones = ("crunchy", "squeaky", "rubber", "frozen", "giant")
        extra = [
            (bones[a - 1], bones[b - 1])
            for a, b in ((1, 2), (1, 3), (2, 3), (1, 4), (1, 5), (4, 5))
        ]
        full_set, edges = [*combinations(bones, 2)] * 3 + extra, [None]
    else:
        a, b, c, d = edges = list(DOGS)
        full_set = [(a, b), (a, c), (c, d)] * 6 + [(a, d), (b, c), (b, d)] * 5 + [DOGHOUSE] * 3
    assert table["change"] == "deal"
    assert _everything(table) == kinds(full_set)
    assert table["lines"] == [{"edge": edge, "dominoes": []} for edge in edges]
    challenge = table["game"] == "doggone-challenge"
    size = 3 if challenge else 36 // len(table["hands"]) if all_dominoes else 9
    assert {len(hand) for hand in table["hands"].values()} == {size}
    assert not table["aside" if challenge else "pile"]


def _verdict(table):
    sizes = {name: len(hand) for name, hand in table["hands"].items()}
    fewest = [name for name, size in sizes.items() if size == min(sizes.values())]
    if not min(sizes.values()):
        return {"winners": fewest, "reason": "won"}
    if placements(table, _held(table) + table["pile"]):
        return None
    if table["game"] == "doggone-challenge":
        return {"winners": [], "reason": "tie"}
    return {"winners": fewest, "reason": "blocked"}


def _due_change(table, player):
    if placements(table, table["hands"][player]):
        return "play"
    return "miss" if placements(table, _held(table)) else "scramble"


def _check_change(before, table, player):
    assert _everything(table) == _everything(before)
    assert table["aside"] == before["aside"]
    assert table["player"] == (None if table["change"] == "scramble" else player)
    had, has = kinds(before["hands"][player]), kinds(table["hands"][player])
    if table["change"] == "scramble":
        assert list(map(len, table["hands"].values())) == list(map(len, before["hands"].values()))
        assert placements(table, _held(table))
    else:
        assert table["hands"] | {player: None} == before["hands"] | {player: None}
    if table["change"] == "play":
        assert board(table) in placements(before, before["hands"][player])
        assert had == has + (_laid(table) - _laid(before))
    else:
        assert board(table) == board(before)
        assert has.total() - had.total() == (table["change"] == "draw")


def check_doggone(events, *, all_dominoes=False, first=0):
    """Gives the changes and the ending that it saw, so that a test can tell what was covered."""
    tables, ending = tables_and_ending(events)
    _check_deal(tables[0], all_dominoes)
    names, seat, must_draw = list(tables[0]["hands"]), first, False
    for before, table in pairwise(tables):
        player = names[seat % len(names)]
        assert must_draw or not _verdict(before)
        assert table["change"] == ("draw" if must_draw else _due_change(before, player))
        _check_change(before, table, player)
        hand, played = table["hands"][player], _laid(table) - _laid(before)
        doghouse = tuple(DOGHOUSE) in played
        must_draw = bool(played and not doghouse and hand and table["pile"])
        goes_again = doghouse and placements(table, hand)
        seat += not (must_draw or goes_again or table["change"] == "scramble")
    assert not must_draw
    assert ending == {"event": "game_over", **_verdict(tables[-1])}
    return {table["change"] for table in tables} | {ending["reason"]}
