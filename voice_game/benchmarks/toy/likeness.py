"""How alike the sounds of one game are."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice_game.app.plugins import load_content
from voice_game.app.voice import open_renderer
from voice_game.audio.samples import SPEAKER_RATE, Samples
from voice_game.benchmarks.figure import Figure
from voice_game.core.turn import Delivery, PieceSound, Say
from voice_game.dialogue.content import Content
from voice_game.settings.loading import default_settings
from voice_game.speaking.sounds import installed, piece_samples, synthesised

MOST_ALIKE = 0.8

_WINDOW = 1024
_BANDS = np.searchsorted(np.fft.rfftfreq(_WINDOW, 1 / SPEAKER_RATE), 200 * 2 ** (np.arange(16) / 3))
_STEPS = 80  # 1.9 seconds.


def sounds_by_game(content: Content) -> Iterator[tuple[str, list[PieceSound]]]:
    games = {
        "Cadomino": ("cadomino", (), ("animals", "presents")),
        "The noisy animals": ("cadomino", ("noisy",), ("animals", "presents")),
        "Doggone": ("doggone", (), ("dogs",)),
        "Super Woof": ("doggone", (), ("bones",)),
    }
    for title, (game, options, kinds) in games.items():
        pieces = content.games[game].pieces_for(options)
        yield title, [content.sound(kind, piece.name) for kind in kinds for piece in pieces[kind]]


def most_alike(sounds: Mapping[str, Samples]) -> tuple[float, str, str]:
    pictures = {name: _picture(samples) for name, samples in sounds.items()}
    return max(
        (float(np.fft.irfft((pictures[a] * pictures[b].conj()).sum(axis=0)).max()), a, b)
        for a, b in combinations(pictures, 2)
    )


def _picture(samples: Samples) -> Samples:
    """Transformed along time, so that a product tries every offset."""
    padded = np.pad(samples, (_WINDOW // 2, _STEPS * _WINDOW))
    frames = sliding_window_view(padded, _WINDOW)[:: _WINDOW // 2][:_STEPS] * np.hanning(_WINDOW)
    levels = np.add.reduceat(np.abs(np.fft.rfft(frames)) ** 2, _BANDS, axis=1).T ** 0.5
    levels -= levels.mean()
    return np.asarray(np.fft.rfft(levels / np.linalg.norm(levels)))


def figures() -> list[Figure]:
    settings, found = default_settings(), []
    renderer = open_renderer(settings)

    def name_of(sound: PieceSound) -> Samples:
        return next(renderer.chunks(Say(f"{sound.name.partition('.')[2]}."), Delivery()))

    for title, sounds in sounds_by_game(load_content(settings)):

        def likeness(
            render: Callable[[PieceSound], Samples], of: list[PieceSound] = sounds
        ) -> float:
            return most_alike({sound.name: render(sound) for sound in of})[0]

        recorded, names = sum(installed.recording(s) is not None for s in sounds), likeness(name_of)
        found.append(Figure(f"{title}: real recordings, of {len(sounds)}", recorded))
        for how, render in (("as played", piece_samples), ("all synthesised", synthesised)):
            name = f"{title}: most alike, {how}"
            found.append(Figure(name, likeness(render), at_most=MOST_ALIKE, baseline=names))
    return found
