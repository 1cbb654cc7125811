"""Speech recognisers behind one small interface."""

from pathlib import Path

from voice_game.hearing.recognisers.interface import Decoder, Hypothesis, Recogniser

__all__ = ["Decoder", "Hypothesis", "Recogniser", "open_recogniser"]


def open_recogniser(model: Path | None) -> Recogniser:
    """Vosk with the model in this folder, or with None the weaker stand-in."""
    if model is None:
        from voice_game.hearing.recognisers.sphinx import SphinxRecogniser

        return SphinxRecogniser()
    from voice_game.hearing.recognisers.kaldi import VoskRecogniser

    return VoskRecogniser(model)
