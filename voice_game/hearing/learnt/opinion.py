"""The learnt opinion: what her examples make of an utterance, and the features of each reading.

It is weighed last, and only adds readings. So an utterance that is like no example is heard just
as it would be if nothing had been learnt.
"""

from collections.abc import Mapping, Sequence

from voice_game.core.events import Command
from voice_game.core.learnt import Example
from voice_game.core.turn import KnownVoice
from voice_game.hearing.decoder_grammar import DecoderGrammar
from voice_game.hearing.evidence import Candidate, Likeness, Meaning, Stray
from voice_game.hearing.features import Features, logit, ramp
from voice_game.hearing.learnt.examples import fit
from voice_game.hearing.learnt.matching import Match, matches
from voice_game.language.words import Words, split_words

_READINGS = 2
_UNLIKE = 0.55  # No word that is further off is a reading, or a rival to one.
_USUAL_SPREAD, _LEAST_SPREAD = 0.25, 0.1
_AS_GOOD_A_FIT = 3.5  # Nats. Two sayings of a word differ by less, and two words by more.
_SURROUNDINGS = ("noisy", "just after talk", "among talk", "asleep")


def likenesses(
    said: Example, voices: Sequence[KnownVoice], phrases: DecoderGrammar, earlier: Words = ()
) -> list[Likeness]:
    """The nearest meanings. One of her words that means nothing just now has no candidate."""
    nearest: dict[Meaning | str, tuple[Match, Candidate | None]] = {}
    for match in matches(said, voices):
        if match.distance > _UNLIKE or len(nearest) > _READINGS:
            break
        candidate = _candidate(split_words(match.words), phrases, earlier)
        is_answer = not candidate or candidate.heard.intent in phrases.intent_filter.expected
        if match.voice.may_answer or not is_answer:
            nearest.setdefault(candidate.meaning if candidate else match.words, (match, candidate))
    found = []
    for match, candidate in [*nearest.values()][:_READINGS]:
        rival = min((m.distance for m, _ in nearest.values() if m is not match), default=_UNLIKE)
        lead = rival - match.distance
        found.append(
            Likeness(candidate, match.distance, match.mean, lead, match.spread, match.nearest)
        )
    return found


def _candidate(words: Words, phrases: DecoderGrammar, earlier: Words) -> Candidate | None:
    if (read := phrases.read_learnt((*earlier, *words))) is None:
        return None
    text, match = read
    return Candidate(Command(text, match.intent, match.slots), words, match, Stray(), True)


def counts_beside(command: Candidate, said: Example, likeness: Likeness, odds: float) -> bool:
    """Against what the others heard, only if they would hear that in her examples too.

    So "doodle" may be her bulldog, though it is heard as "poodle"; but "spot" is not her "stop".
    """
    if likeness.candidate is None:
        return False
    if command.includes(likeness.candidate):
        return True
    fits = (fit(each, command.said) for each in likeness.examples)
    return odds > 1 and max(fits) > fit(said, command.said) - _AS_GOOD_A_FIT


def features(
    likeness: Likeness, others: Mapping[Meaning | None, float], sound: Features
) -> Features:
    """`others` is how likely the other opinions make each meaning, or words not understood."""
    candidate, distance = likeness.candidate, likeness.distance
    spread = _USUAL_SPREAD if likeness.spread is None else max(likeness.spread, _LEAST_SPREAD)
    meaning = candidate and candidate.meaning
    rival = max((p for each, p in others.items() if each not in (None, meaning)), default=0)
    return {
        "prior": 1.0,
        "means nothing now": float(candidate is None),
        "near": 1 - ramp(distance, 0.25, _UNLIKE),
        "nearest": 1 - ramp(distance, 0.15, 0.25),
        "near them all": 1 - ramp(likeness.mean, 0.2, 0.45),
        "within her spread": 1 - ramp(distance / spread, 1, 3),
        "near lead": ramp(likeness.lead, -0.05, 0.08),
        "lead": ramp(likeness.lead, 0.08, 0.3),
        "others: sure of a rival": ramp(logit(rival), 1, 5),
        "others: hear talk": ramp(logit(1 - sum(others.values())), -1, 5),
    } | {name: sound[name] for name in _SURROUNDINGS}
