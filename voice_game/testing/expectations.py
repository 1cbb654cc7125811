"""Holds a reply against what a step expected."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from voice_game.core.reports import Heard
from voice_game.simulation.reply import Reply, words_of
from voice_game.simulation.scoring import Spoken
from voice_game.simulation.timeline import describe, meaning
from voice_game.storage.script_format import NO_INTENT, NO_WINNER
from voice_game.testing.steps import Expectation


@dataclass(frozen=True)
class Mismatch:
    key: str
    expected: str
    found: str


def mismatches(expect: Expectation, reply: Reply) -> Iterator[Mismatch]:
    """Hearing comes first, since a phrase that was misheard explains all the rest."""
    yield from _hearing(expect, reply)
    yield from _speech(expect, reply)
    yield from _sounds(expect, reply)
    yield from _position(expect, reply)


def what_was_heard(reply: Reply) -> str:
    return "; ".join(map(describe, reply.heard)) or "no words"


def _hearing(expect: Expectation, reply: Reply) -> Iterator[Mismatch]:
    if expect.misheard is not None and reply.misheard > expect.misheard:
        wanted = f"no more than {expect.misheard} misheard"
        lost = (f'"{each.phrase}" ({_became(each)})' for each in reply.spoken if each.misheard)
        yield Mismatch("misheard", wanted, f"{reply.misheard:d} misheard: {', '.join(lost)}")
    if expect.intent is None:
        return
    if expect.intent.lower() == NO_INTENT:
        heard = reply.heard or [Heard("")]
        met = reply.intent is None and any(expect.sure in (None, each.sure) for each in heard)
    else:
        met = any(_is_meant(expect, heard) for heard in reply.heard)
    if not met:
        certainty = {None: "", True: ", sure", False: ", unsure"}[expect.sure]
        wanted = f"the intent {meaning(expect.intent, expect.slots or {})}{certainty}"
        yield Mismatch("intent", wanted, what_was_heard(reply))


def _became(spoken: Spoken) -> str:
    taken = spoken.taken_for
    return f"{spoken.fate}: {describe(taken)}" if taken else spoken.fate


def _is_meant(expect: Expectation, heard: Heard) -> bool:
    return (
        heard.intent == (expect.intent or "").lower()
        and (expect.slots is None or _folded(expect.slots) == _folded(heard.slots))
        and expect.sure in (None, heard.sure)
    )


def _speech(expect: Expectation, reply: Reply) -> Iterator[Mismatch]:
    said = f'the speaker said "{reply.text}"' if reply.text else "the speaker said nothing aloud"
    for phrase in expect.says:
        if not reply.says(phrase):
            yield Mismatch("says", f'the speaker to say "{phrase}"', said)
    for phrase in expect.not_says:
        if reply.says(phrase):
            yield Mismatch("not_says", f'the speaker not to say "{phrase}"', said)
    if expect.nothing and reply.reacted:
        yield Mismatch("nothing", "nothing to happen", said if reply.text else "it reacted")
    if expect.within and (reply.latency is None or reply.latency > expect.within):
        found = "no reply" if reply.latency is None else f"its first word after {reply.latency:g} s"
        yield Mismatch("within", f"a reply within {expect.within:g} s", found)


def _sounds(expect: Expectation, reply: Reply) -> Iterator[Mismatch]:
    played, rest = f"the speaker played {', '.join(reply.sounds) or 'no sound'}", iter(reply.sounds)
    if not all(any(is_sound(wanted, name) for name in rest) for wanted in expect.sounds):
        yield Mismatch("sounds", f"the sound {', then '.join(expect.sounds)}", played)
    for unwanted in expect.not_sounds:
        if any(is_sound(unwanted, name) for name in reply.sounds):
            yield Mismatch("not_sounds", f"no sound {unwanted}", played)


def is_sound(wanted: str, name: str) -> bool:
    """ "dog.poodle" is that, "poodle" too, and "dog" is any dog."""
    return words_of(wanted.replace("_", " ")) in [
        words_of(each.replace("_", " ")) for each in (name, *name.split(".", 1))
    ]


def _position(expect: Expectation, reply: Reply) -> Iterator[Mismatch]:
    if expect.state and f".{expect.state.lower()}." not in f".{reply.state}.":
        yield Mismatch("state", f"the state {expect.state}", f"the state {reply.state}")
    if expect.unchanged not in (None, reply.unchanged):
        changes = {True: "the position as it was", False: "a change in the position"}
        yield Mismatch("unchanged", changes[not reply.unchanged], changes[reply.unchanged])
    if expect.moves not in (None, reply.moves):
        yield Mismatch("moves", _moves(expect.moves or 0), _moves(reply.moves))
    if expect.score and not _folded(expect.score).items() <= _folded(reply.scores).items():
        yield Mismatch("score", _scores(expect.score), _scores(reply.scores))
    if expect.winner and not _won(expect.winner, reply.winners):
        found = "the game did not end" if reply.winners is None else _winners(reply.winners)
        yield Mismatch("winner", _winners(expect.winner), found)


def _won(expected: tuple[str, ...], winners: tuple[str, ...] | None) -> bool:
    if winners is None:
        return False
    return set(map(str.casefold, expected)) == set(map(str.casefold, winners or [NO_WINNER]))


def _folded(values: Mapping[str, object]) -> dict[str, str]:
    return {key.casefold(): str(value).casefold() for key, value in values.items()}


def _moves(count: int) -> str:
    return f"{count or 'no'} move{'s' * (count > 1)} for a child"


def _scores(scores: Mapping[str, int]) -> str:
    listed = ", ".join(f"{name} {score}" for name, score in scores.items())
    return f"the score {listed}" if listed else "no score"


def _winners(names: tuple[str, ...]) -> str:
    return f"a win for {' and '.join(names) or NO_WINNER}"
