"""The figures from synthetic voices in simulated rooms."""

import itertools
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.free_speech import trials as free_speech
from voice_game.benchmarks.hearing.contenders import Contender, Contenders
from voice_game.benchmarks.hearing.scores import Targets, accuracy
from voice_game.benchmarks.hearing.trials import (
    Trial,
    bones,
    calls,
    in_room,
    in_turn,
    look_alikes,
    padded,
    paused,
    plays,
)
from voice_game.core.events import Recognition, Talk
from voice_game.core.reports import Heard
from voice_game.core.turn import IntentFilter
from voice_game.hearing.listener import Listener, hear_recording
from voice_game.language.text import hear_text
from voice_game.simulation.room import Room
from voice_game.simulation.talkers import speak

# Nothing was fitted or tuned in these rooms.
_FAR = Room(distance=3, rt60=0.4, snr_db=10, seed=13)
_NEAR = Room(distance=1, rt60=0.3, snr_db=30, seed=12)
_TELEVISION = replace(_NEAR, talk_db=10)


def far_commands(contenders: Contenders, voices: Sequence[str]) -> list[Trial]:
    pieces = contenders.content.pieces
    return list(in_room([*calls(pieces), *plays(pieces), *bones(pieces)], voices, _FAR))


def command_figures(contenders: Contenders, voices: Sequence[str]) -> Iterator[Figure]:
    pieces, far = contenders.content.pieces, far_commands(contenders, voices)
    ours = yield from accuracy("Far, noisy commands", contenders, far, Targets(75, 93, 2))
    for (said, heard), count in ours.confusions().most_common():
        yield Figure(f"Far and noisy, {said} taken for {heard}", count)
    broken = list(in_room(paused(pieces), voices, _NEAR))
    yield from accuracy("Commands with a pause inside", contenders, broken, Targets(right=95))
    over = list(in_room([*calls(pieces)[::3], *plays(pieces)[::3]], voices, _TELEVISION))
    yield from accuracy("Commands over a television", contenders, over, Targets(right=80))


def spoken_look_alikes(voices: Sequence[str], stride: int) -> list[Trial]:
    return list(in_turn(look_alikes()[::stride], voices, _NEAR))


def acted_on(contenders: Contenders, contender: Contender, trials: Sequence[Trial]) -> float:
    """In percent. "Sorry?" may be taken for "repeat", as it would be if it were typed."""

    def is_acted_on(trial: Trial) -> bool:
        intent_filter = contenders.intent_filter(trial.command.moment)
        typed = Heard.of(hear_text(contenders.content.grammar, intent_filter, trial.command.text))
        return any(
            heard.intent in intent_filter.expected or heard.intent != typed.intent
            for heard in contender(trial.command.moment, [trial.samples])
            if heard.intent and heard.sure
        )

    return 100 * statistics.mean(map(is_acted_on, trials))


def look_alike_figures(contenders: Contenders, trials: Sequence[Trial]) -> Iterator[Figure]:
    ours, stock = (acted_on(contenders, c, trials) for c in (contenders.ours(), contenders.stock))
    yield Figure("Look-alikes", len(trials))
    yield Figure("Look-alikes: acted on, with no check", ours, "%", at_most=10, baseline=stock)


def own_words(
    contenders: Contenders, listener: Listener | None, voices: Sequence[str], stride: int
) -> list[free_speech.Result]:
    """Each is said at its moment of a real conversation. With no listener, it is typed."""
    takes = enumerate(itertools.cycle(voices))

    def ear(text: str, intent_filter: IntentFilter) -> Recognition:
        assert listener
        take, voice = next(takes)
        samples = _NEAR.hear(padded(speak(text, voice)), take=take)
        events = (event for _, event in hear_recording(listener, intent_filter, samples))
        heard = [each for each in events if isinstance(each, Recognition)]
        return next((each for each in reversed(heard) if not isinstance(each, Talk)), Talk())

    cases = [
        case for case in free_speech.read_cases(free_speech.HELD_OUT) if not case.wants_silence
    ]
    return [
        free_speech.Trial(contenders.content, case, ear if listener else None).run()
        for case in cases[::stride]
    ]


def own_word_figures(
    contenders: Contenders, voices: Sequence[str], stride: int
) -> Iterator[Figure]:
    spoken = own_words(contenders, contenders.listener(), voices, stride)
    typed = own_words(contenders, None, voices, stride)
    yield Figure("Her own words", len(spoken))
    for name, test, least in _OWN_WORDS:
        value, baseline = (100 * statistics.mean(map(test, each)) for each in (spoken, typed))
        yield Figure(f"Her own words: {name}", value, "%", at_least=least, baseline=baseline)


_OWN_WORDS: tuple[tuple[str, Callable[[free_speech.Result], bool], float | None], ...] = (
    ("understood at once", lambda result: result.right and not result.checked, None),
    ("understood, counting a check", lambda result: result.right, 75),
    ("met with silence", lambda result: not result.reply, None),
    ("made a move that was not meant", lambda result: result.moved_wrongly, None),
)
