"""Act, check, ask again or ignore: whichever should cost the least. And how long to wait."""

import itertools
import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from voice_game.core.events import Command, Miss, Recognition, Remark, Talk, Understood, Unsure
from voice_game.core.turn import IntentFilter
from voice_game.hearing.confidence import Belief, Confidence, is_surely_right
from voice_game.hearing.evidence import UNMISTAKABLE, Candidate, Evidence
from voice_game.hearing.features import Circumstances
from voice_game.hearing.opinions import Opinions

# Seconds of pause after which a verdict stands.
GLANCE = 0.14  # When the cheap opinions are sure of a command, with no need of its faint end.
AT_ONCE = 0.18  # Longer than the silence inside a word such as "spotted".
_COMMA = 0.26  # When the reply can still be amended. Any sooner would cut into "found it, deer".
_BREATH = 0.5  # When the silence is itself evidence that this was not the start of a sentence.
MID_SENTENCE = 0.8  # When the words are in doubt, and more of them would help.
_THINKING = 1.7  # When the words so far ask for more.

_SHORT_REMARK, _LONGEST_COMMAND = 0.9, 2.0  # Seconds of near voice.
_CHEAP_OPINIONS = 2
_PROMPT = 0.95  # The probability from which a command need not wait for a breath,
_PLAINLY_TALK = 0.9  # and talk need not be heard out.


class _Costs(NamedTuple):
    """In needless checks: if it was that command, something else for the speaker, or talk."""

    right: float
    other: float
    talk: float

    def expected(self, belief: Belief) -> float:
        return self.right * belief.right + self.other * belief.other + self.talk * belief.talk


_MOVE = _Costs(0, 5.5, 14)  # She must notice, and take it back.
_LEARNT_MOVE = _Costs(0, 8, 21)  # Likewise, and she may not yet have a word for that.
_REPLY = _Costs(0, 3, 11)  # The game is as it was.
_CHAT = _Costs(0, 3.5, 12)  # It only answers her own words.
_CHECK = _Costs(1, 2.1, 4)  # "Did you say deer?"
_RARE_CHECK = _Costs(1.8, 2.2, 4)  # "Did you say ten?", after which it must still ask again.
_PROPOSAL = _Costs(1, 2.2, 7)  # "Do you want to stop playing?", which a stray yes would settle.
_ASK_AGAIN = _Costs(2, 2, 3)
_IGNORE = _Costs(4, 4, 0)
# Of the cost of acting. The network is poor at some voices, and the fit then doubts too much.
_IF_UNANIMOUS = 0.55


@dataclass(frozen=True)
class Verdict:
    heard: Recognition
    wait: float
    reason: str
    evidence: Evidence | None = None
    belief: Belief | None = None
    early: float = math.inf  # After this pause it may be answered, and amended until `wait`.

    @property
    def is_half(self) -> bool:
        """Whether people often pause after these words, and then go on."""
        candidate = self.belief and self.belief.candidate
        return bool(candidate and candidate.template and candidate.template.unfinished)


@dataclass(frozen=True)
class Judge:
    """From the first opinion to a verdict."""

    opinions: Opinions
    confidence: Confidence
    caution: float = 1.0  # It multiplies the cost of acting wrongly.
    glances: bool = True  # A fit must see each utterance once, and whole.

    def verdict(self, evidence: Evidence, around: Circumstances, now: IntentFilter) -> Verdict:
        belief = self.confidence.weigh(evidence, around, self.opinions.ask(evidence, now))
        return _decide(belief, evidence, self.caution)

    def glance(
        self, evidence: Evidence, around: Circumstances, now: IntentFilter
    ) -> Verdict | None:
        """The same, if the cheap opinions leave no doubt of a command."""
        asked = itertools.islice(self.opinions.ask(evidence, now), _CHEAP_OPINIONS)
        belief = self.confidence.weigh(evidence, around, asked)
        verdict = _decide(belief, evidence, self.caution)
        if not (is_surely_right(belief, evidence) and isinstance(verdict.heard, Command)):
            return None
        return replace(verdict, wait=GLANCE) if verdict.wait == AT_ONCE else verdict


def _decide(belief: Belief, evidence: Evidence, caution: float) -> Verdict:
    text, candidate = " ".join(evidence.words), belief.candidate
    if not evidence.phrases.is_awake:  # Nothing else deserves a reply.
        belief = replace(belief, other=0, talk=1 - belief.right)
    choices: list[tuple[float, Recognition]] = [(_IGNORE.expected(belief), Talk(text))]
    if candidate:
        heard = candidate.heard
        fields = (heard.text, heard.intent, heard.slots, heard.loose)
        # However likely, a toss-up is checked: the fit's prior is all that would decide it.
        is_doubtful = evidence.is_a_toss_up(candidate) or _is_any_syllable(candidate)
        if isinstance(heard, Command) and not is_doubtful:
            costs = _acting(candidate, evidence)
            # A whole question that moves nothing is not worth a check for the open decoder's sake.
            is_safe = costs is _REPLY and len(candidate.said) >= UNMISTAKABLE
            caution *= (
                _IF_UNANIMOUS if evidence.is_unanimous(candidate, but_for_open=is_safe) else 1
            )
            choices.append((caution * costs.expected(belief), Command(*fields)))
        if not _is_chat(candidate, evidence):
            choices.append((_checking(candidate).expected(belief), Unsure(*fields)))
    if evidence.phrases.is_awake:
        # Words that were heard well would be no better for being said again.
        typed = evidence.as_text
        is_clear = evidence.is_clear and isinstance(typed, Remark | Talk) and bool(typed.text)
        choices.append((_ASK_AGAIN.expected(belief), typed if is_clear else Miss(text)))
    _, chosen = min(choices, key=lambda choice: choice[0])
    wait = _wait(chosen, belief, evidence)
    early = math.inf if _is_her_own(belief, evidence) else _early(chosen, belief, evidence)
    return Verdict(chosen, wait, _in_words(belief), evidence, belief, early)


def _is_chat(candidate: Candidate, evidence: Evidence) -> bool:
    """It is never checked: the check would take as long as a wrong reply."""
    return candidate.template is None and candidate.heard.intent in evidence.phrases.harmless


def _is_any_syllable(candidate: Candidate) -> bool:
    """A lone "that" is what most unknown words are heard as, and she is better asked again."""
    return candidate.heard.intent == "vague" and len(candidate.said) == 1


def _acting(candidate: Candidate, evidence: Evidence) -> _Costs:
    if _is_chat(candidate, evidence):
        return _CHAT
    is_answer = candidate.heard.intent in evidence.phrases.intent_filter.expected
    if is_answer or (candidate.template and candidate.template.weighty):
        return _LEARNT_MOVE if candidate.is_learnt else _MOVE
    return _REPLY


def _checking(candidate: Candidate) -> _Costs:
    if candidate.template is None:
        return _PROPOSAL
    return _RARE_CHECK if candidate.template.rare else _CHECK


def _wait(heard: Recognition, belief: Belief, evidence: Evidence) -> float:
    phrases, words = evidence.phrases, evidence.words
    if isinstance(heard, Command | Unsure):
        template = belief.candidate and belief.candidate.template
        if template and template.unfinished and not _is_her_own(belief, evidence):
            return _THINKING
        if template and belief.right >= _PROMPT:
            return AT_ONCE
        is_firm = belief.right >= _PROMPT or (template and isinstance(heard, Command))
        return _BREATH if is_firm else MID_SENTENCE
    begins_well = evidence.voice < _LONGEST_COMMAND and phrases.begins_answer(words[:2])
    if begins_well or phrases.ends_in_correction(words):
        return _THINKING
    if belief.talk < _PLAINLY_TALK and evidence.voiced:
        return MID_SENTENCE
    return AT_ONCE if isinstance(heard, Talk) and evidence.voice >= _SHORT_REMARK else _BREATH


def _is_her_own(belief: Belief, evidence: Evidence) -> bool:
    """Two learnt words are only understood one at a time, so they are never heard as a whole."""
    is_learnt = belief.candidate is not None and belief.candidate.is_learnt
    return is_learnt and not evidence.phrases.parse(evidence.words)


def _early(heard: Recognition, belief: Belief, evidence: Evidence) -> float:
    """More words could only change such a command. A doubtful word they might show to be talk."""
    if not (isinstance(heard, Understood) and belief.candidate and belief.candidate.template):
        return math.inf
    is_sure, words = isinstance(heard, Command), len(belief.candidate.said)
    if belief.right >= _PROMPT or words >= UNMISTAKABLE or (is_sure and words > 1):
        return _BREATH if evidence.utterance.is_masked else _COMMA
    return _BREATH if is_sure else MID_SENTENCE


def _in_words(belief: Belief) -> str:
    rest = f"{belief.other:.0%} other words for the speaker, and {belief.talk:.0%} talk or noise"
    if belief.candidate:
        rest = f'{belief.right:.0%} "{belief.candidate.heard.text}", {rest}'
    return f"after the {belief.opinion} opinion it is {rest}"
