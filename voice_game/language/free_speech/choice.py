"""Which option she means: by name, by position, by description, or by ruling another out."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from voice_game.core.events import Slots
from voice_game.core.turn import Offer, Referents
from voice_game.language.free_speech.mentions import NEGATION_REACH, Mention, Utterance

_MIDDLE = 0  # Among positions, which count from 1, or back from -1.


class Choice(NamedTuple):
    intent: str
    slots: Slots
    certain: bool  # Her words leave no other option.


def choose(utterance: Utterance, referents: Referents, *, rules_out: bool = False) -> Choice | None:
    """`rules_out` says that she is refusing something, whether or not a "not" can be found."""
    slot_intents = {slot: offer.intent for offer in referents.offers for slot in offer.slots}
    kinds = (*slot_intents, "position", "trait")
    reasons = utterance.of("reason")
    if reasons and utterance.before(reasons[0].start).of(*kinds):
        utterance = utterance.before(reasons[0].start)
    wanted, refused = _wanted_and_refused(utterance, utterance.of(*kinds))
    if rules_out and not refused:
        wanted, refused = [], wanted
    names = [mention for mention in wanted if mention.kind in slot_intents]
    hinted = _by_position(wanted, referents) or _by_description(wanted, referents.offers)
    # "The one like a horse, with stripes" names what is not on offer, to describe what is.
    if names and (not hinted or any(_names(o, name) for o in referents.offers for name in names)):
        choice = _by_name(utterance, names, referents, slot_intents)
        after = names[-1].end
        is_denied = not refused and utterance.between(after, len(utterance.words), "negation")
        is_in_doubt = is_denied or _is_talked_about(utterance, names[-1])
        return choice._replace(certain=False) if choice and is_in_doubt else choice
    if hinted and not rules_out:
        certain = len(hinted) == 1 and not (names or referents.costly)
        return Choice(hinted[0].intent, hinted[0].slots, certain)
    return _by_exclusion(refused, referents)


def _is_talked_about(utterance: Utterance, name: Mention) -> bool:
    """As in "the husky is barking", or talked to: "Leo, I said it first". Not "is with"."""
    if name.kind == "player" and utterance.between(name.end, name.end + 1, "self"):
        return True
    is_subject = utterance.between(name.end, name.end + 1, "copula")
    return bool(is_subject) and not utterance.between(name.end + 1, name.end + 2, "and")


def _wanted_and_refused(
    utterance: Utterance, mentions: list[Mention]
) -> tuple[list[Mention], list[Mention]]:
    """In "poodle, no, husky" the "no" refuses what came before it. Elsewhere, what comes after."""
    wanted: list[Mention] = []
    refused: list[Mention] = []
    last: Mention | None = None
    for mention in mentions:
        since = last.end if last else 0
        if last and mention.start <= since and mention.kind in ("trait", "position"):
            is_refused = last in refused  # It is part of the same phrase.
        elif last and utterance.between(since, mention.start, "correction") and last in wanted:
            is_refused = bool(utterance.between(since, mention.start, "negation"))
            wanted, refused = (wanted, refused) if is_refused else ([], [*refused, *wanted])
        else:
            start = max(since, mention.start - NEGATION_REACH)
            turns = utterance.between(start, mention.start, "negation", "wish")
            is_refused = _ends_refusing(turns)
            is_refused |= last in refused and bool(utterance.between(since, since + 1, "either"))
        (refused if is_refused else wanted).append(mention)
        last = mention
    return wanted, refused


def _ends_refusing(turns: list[Mention]) -> bool:
    """ "I don't know, maybe poodle" wants one."""
    return bool(turns) and max(turns, key=lambda turn: turn.end).kind == "negation"


def _names(offer: Offer, mention: Mention) -> bool:
    return offer.slots.get(mention.kind) == mention.value


def _by_name(
    utterance: Utterance, names: list[Mention], referents: Referents, intents: dict[str, str]
) -> Choice | None:
    distinct = list({(each.kind, each.value): each for each in names}.values())
    offered = [each for each in distinct if any(_names(o, each) for o in referents.offers)]
    if len(offered) > 1 and utterance.between(names[0].end, names[-1].start, "either"):
        return None
    kind, value, _, _ = (offered or distinct)[-1]
    alone = len(distinct) == 1 or not referents.costly
    certain = (
        len(offered) == 1 and alone if offered else not referents.costly and len(distinct) == 1
    )
    return Choice(intents[kind], {kind: value}, certain)


def _by_position(mentions: list[Mention], referents: Referents) -> list[Offer]:
    listed = referents.listed
    for mention in reversed(mentions):
        if mention.kind == "position" and abs(place := int(mention.value)) <= len(listed):
            if place != _MIDDLE:
                return [listed[place - 1 if place > 0 else place]]
            return [listed[len(listed) // 2]] if len(listed) % 2 else []
    return []


def _by_description(mentions: list[Mention], offers: Sequence[Offer]) -> list[Offer]:
    """Those that fit the most of what she said, with the one that fits her last word first."""
    traits = [mention.value for mention in reversed(mentions) if mention.kind == "trait"]
    fitting = Counter(i for t in traits for i, o in enumerate(offers) if t in o.slots.values())
    most = max(fitting.values(), default=0)
    return [offers[index] for index, count in fitting.items() if count == most]


def _by_exclusion(refused: list[Mention], referents: Referents) -> Choice | None:
    offers = referents.listed or referents.offers
    ruled_out = [offer for offer in offers if any(_names(offer, each) for each in refused)]
    ruled_out = ruled_out or _by_position(refused, referents) or _by_description(refused, offers)
    rest = [offer for offer in offers if offer not in ruled_out]
    if not (ruled_out and rest):
        return None
    return Choice(rest[0].intent, rest[0].slots, len(rest) == 1 and not referents.costly)
