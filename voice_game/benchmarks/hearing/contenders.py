"""The two things that are compared: our listener, and Vosk's usual loop."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from voice_game.app.plugins import load_content
from voice_game.audio.samples import RATE, Samples, in_blocks
from voice_game.benchmarks.free_speech.trials import listening_at
from voice_game.core.errors import UserError
from voice_game.core.reports import Heard
from voice_game.core.turn import IntentFilter, KnownVoice
from voice_game.hearing.confidence import Confidence
from voice_game.hearing.decision import Judge
from voice_game.hearing.evidence import Opinion
from voice_game.hearing.listener import Listener, hear_blocks
from voice_game.hearing.opinions import Opinions
from voice_game.hearing.recognisers import UNKNOWN, open_recogniser, to_pcm
from voice_game.language.cover import cover
from voice_game.models.choice import HOW_TO_GET_VOSK, local_vosk_model
from voice_game.settings.loading import default_settings, load_settings

Contender = Callable[[str, Iterable[Samples]], list[Heard]]
"""What is made of a recording, given in blocks, at a moment such as "yes-no"."""

_STOCK_BLOCK = 4000  # Samples, as in Vosk's examples.


class Contenders:
    def __init__(self) -> None:
        import vosk

        model = local_vosk_model(load_settings())
        if model is None:
            raise UserError("this benchmark needs a Vosk model.", HOW_TO_GET_VOSK)
        self.content = load_content(default_settings())
        self.recogniser = open_recogniser(model)
        self.intent_filter: Callable[[str], IntentFilter] = cache(
            lambda moment: listening_at(self.content, moment)
        )
        self._opinions = Opinions(self.content.grammar, self.recogniser)
        stock_model = vosk.Model(str(model))
        self._stock_recogniser: Callable[[str], Any] = cache(
            lambda moment: vosk.KaldiRecognizer(stock_model, RATE, self._stock_grammar(moment))
        )

    def listener(self, caution: float = 1.0, last: Opinion = Opinion.OPEN) -> Listener:
        judge = Judge(self._opinions, Confidence(last), caution)
        return Listener(self.content.grammar, self.recogniser, judge)

    def ours(
        self, caution: float = 1.0, last: Opinion = Opinion.OPEN, voices: Sequence[KnownVoice] = ()
    ) -> Contender:
        listener = self.listener(caution, last)

        def hear(moment: str, blocks: Iterable[Samples]) -> list[Heard]:
            intent_filter = replace(self.intent_filter(moment), voices=tuple(voices))
            verdicts = hear_blocks(listener, intent_filter, blocks)
            return [Heard.of(event) for _, event, _ in verdicts if event]

        return hear

    def stock(self, moment: str, blocks: Iterable[Samples]) -> list[Heard]:
        """It acts on every result that is a command, and never checks."""
        recogniser, results = self._stock_recogniser(moment), []
        for block in in_blocks(blocks, _STOCK_BLOCK):
            if recogniser.AcceptWaveform(to_pcm(block)):
                results.append(recogniser.Result())
        results.append(recogniser.FinalResult())
        texts = (json.loads(result)["text"] for result in results)
        matches = (
            (text, self.content.grammar.parse(text, self.intent_filter(moment))) for text in texts
        )
        return [Heard(text, match.intent, match.slots) for text, match in matches if match]

    def _stock_grammar(self, moment: str) -> str:
        parser = self.content.grammar.parser(self.intent_filter(moment))
        phrases = (
            " ".join(p) for steps in parser.starts.values() for p in cover(steps, parser.lists)
        )
        return json.dumps([*filter(self.recogniser.knows, phrases), UNKNOWN])
