"""Fits voice_game/hearing/network.py: phones by CTC, and the mask by its error in log power."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from scipy import fft
from torch import Tensor, nn
from torch.nn import functional

from tools.fit_hearing import rooms
from tools.fit_hearing.speech import ESPEAK, FLITE, aligned, babble, kept, piper_voices
from voice_game.audio.files import read_audio
from voice_game.audio.samples import RATE, Samples
from voice_game.benchmarks.hearing.corpus import Recording
from voice_game.hearing import network
from voice_game.hearing.network import BANDS, DILATIONS, GAINS, MASK_AFTER, STRIDE
from voice_game.hearing.phones import PHONES, pronunciations
from voice_game.language.words import Words
from voice_game.simulation.signals import NOISES, at_level, clap, gain, household_noise

_WIDE, _NARROW = 256, 72
_STEPS = 9000
_BATCH_SECONDS = 56
_LENGTHS = (23_040, 38_400)  # Samples: whole steps, with room for a response in a fast FFT.
_LEARNING_RATE = 3e-3
_MOMENTUM, _DECAY, _DROPOUT = 0.95, 0.05, 0.1
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)
_HAS_BFLOAT16 = torch.cpu.get_capabilities().get("avx512_bf16", False)  # Then twice as fast.
_MASK_WEIGHT = 1.0
_MASK_RANGE = 3e-4  # Of the loudest power. The mask need not clean what is fainter.
_WARPS = (0.88, 0.92, 0.96, 1.0, 1.04, 1.08, 1.12, 1.16, 1.2, 1.25)
_CHILD_WARPS = 6  # The first so many: a child's throat is small already.


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        inputs = (STRIDE + 1) * BANDS
        self.first = nn.Linear(inputs, _WIDE)
        self.narrow = nn.ModuleList(nn.Linear(_WIDE, _NARROW) for _ in DILATIONS)
        self.wide = nn.ModuleList(nn.Linear(3 * _NARROW, _WIDE) for _ in DILATIONS)
        self.masking = nn.Linear(_WIDE + inputs, _WIDE)
        self.mask = nn.Linear(_WIDE, STRIDE * BANDS)
        self.phones = nn.Linear(_WIDE, len(PHONES))

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        layers = [self.first(inputs)]
        for dilation, to_narrow, to_wide in zip(DILATIONS, self.narrow, self.wide, strict=True):
            narrow = to_narrow(_normalised(layers[-1]))
            padded = functional.pad(narrow, (0, 0, dilation, dilation))
            spliced = torch.cat((padded[:, : -2 * dilation], narrow, padded[:, 2 * dilation :]), 2)
            # Dropped for a whole clip: that is cheap, and neighbouring steps cannot mend it.
            dropped = functional.dropout(torch.ones_like(layers[-1][:, :1]), _DROPOUT)
            layers.append(torch.addcmul(layers[-1], to_wide(spliced).relu(), dropped))
        masking = self.masking(torch.cat((_normalised(layers[MASK_AFTER]), inputs), 2)).relu()
        return self.mask(masking), self.phones(_normalised(layers[-1]))


def _normalised(layer: Tensor) -> Tensor:
    return functional.layer_norm(layer, (_WIDE,))


class Batches:
    """A few words at a time, each in a room of its own."""

    def __init__(self, recordings: Sequence[Recording]) -> None:
        chance = self._chance = np.random.default_rng(0)
        self._real = aligned([each for each in recordings if each.text])
        self._children = [each for each in self._real if each.by_child]
        self._synthetic = [
            kept("espeak", lambda: babble(ESPEAK, 4000, seed=1)),
            kept("piper", lambda: babble(piper_voices(), 2000, seed=2)),
            kept("flite", lambda: babble(FLITE, 6000, seed=3)),
        ]
        noises = [read_audio(each.path) for each in recordings if each.kind == "noise"]
        made = [clap(), *(household_noise(name, seed) for name in NOISES for seed in (0, 1))]
        self._household = rooms.at_unit_level([*noises, *(np.pad(m, (0, RATE)) for m in made)])
        sentences = [each.samples for each in self._real if each.words[2:]]
        sentences += [clip for clips in self._synthetic for clip, _ in clips[::20]]
        self._talk = rooms.at_unit_level(sentences)
        self._steady = [rooms.steady_noise(chance) for _ in range(150)]
        responses = [
            rooms.response(chance.uniform(0.2, 0.95), chance.uniform(-11, 6), chance)
            for _ in range(400)
        ]
        responses += [np.eye(1, rooms.RESPONSE, dtype=np.float32)[0]] * 130
        self._responses = {n: fft.rfft(responses, self._fft_size(n)) for n in _LENGTHS}

    def next(self) -> tuple[Samples, Samples, list[tuple[int, ...]]]:
        """The power in each band as heard and as said, and the phones."""
        chance, length = self._chance, self._chance.choice(_LENGTHS)
        count = _BATCH_SECONDS * RATE // length
        said, talk, noise = np.zeros((3, count, length), np.float32)
        labels, bands = [], []
        for row in range(count):
            samples, words, is_child = self._words(length - RATE // 3)
            start = chance.integers(RATE // 10, length - len(samples) - RATE // 10)
            said[row, start : start + len(samples)] = samples
            labels.append(pronunciations(words)[0] if words else ())
            bands.append(
                network.mel_bands(chance.choice(_WARPS[: _CHILD_WARPS if is_child else None]))
            )
            if words and chance.random() < 0.25:
                talk[row] = rooms.stretch(self._talk, length, chance) * gain(-chance.uniform(7, 22))
            noise[row] = self._noise(length, alone=not words)
        responses = self._responses[length][
            chance.integers(len(self._responses[length]), size=count)
        ]
        heard = fft.irfft(fft.rfft(said + talk, self._fft_size(length)) * responses)[:, :length]
        limits = np.where(chance.random((count, 1)) < 0.05, chance.uniform(0.5, 2, (count, 1)), 99)
        heard = (heard + noise).clip(-limits.astype(np.float32), limits.astype(np.float32))
        coloured = np.stack(bands) * self._colours(count)
        as_heard, as_said = (
            network.power_in(network.spectra_of(x), coloured) for x in (heard, said)
        )
        return as_heard, as_said, labels

    def _words(self, most: int) -> tuple[Samples, Words, bool]:
        chance = self._chance
        while True:
            source, is_child = chance.random(), False
            if source < 0.03:
                return np.zeros(0, np.float32), (), False
            if source < 0.55:
                pool = self._children if source < 0.24 else self._real
                spoken = pool[chance.integers(len(pool))]
                start = chance.integers(len(spoken.words))
                samples, words = spoken.cut(start, start + chance.integers(1, 3 * most // RATE + 1))
                is_child = spoken.by_child
            else:
                clips = self._synthetic[chance.choice(3, p=(0.3, 0.3, 0.4))]
                samples, words = clips[chance.integers(len(clips))]
            places = np.arange(0, len(samples) - 1, chance.uniform(0.88, 1.1), dtype=np.float32)
            if most / 4 < len(places) <= most and pronunciations(words):
                faster = np.interp(places, np.arange(len(samples)), samples).astype(np.float32)
                return at_level(faster, 1), words, is_child

    def _noise(self, length: int, *, alone: bool) -> Samples:
        chance = self._chance
        below = chance.uniform(5, 24) if chance.random() < 0.65 else chance.uniform(24, 80)
        noise = rooms.stretch(self._steady, length, chance) * gain(-below)
        if alone or chance.random() < 0.2:
            noise += rooms.stretch(self._household, length, chance) * gain(-chance.uniform(6, 25))
        return noise

    def _colours(self, count: int) -> Samples:
        """What each microphone does to each band."""
        waves = np.cos(np.pi * np.arange(1, 7)[:, None] * np.linspace(0, 1, BANDS))
        decibels = self._chance.normal(0, 2, (count, 1, len(waves))) @ waves
        return np.asarray(10 ** (decibels / 10), np.float32)

    @staticmethod
    def _fft_size(length: int) -> int:
        return fft.next_fast_len(length + rooms.RESPONSE, real=True)


def fit(recordings: Sequence[Recording]) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    batches, model = Batches(recordings), Network()
    if network.WEIGHTS.is_file():  # Delete it to start afresh.
        model.load_state_dict({name: torch.tensor(w) for name, w in network.weights().items()})
    momenta = {each: torch.zeros_like(each) for each in model.parameters() if each.ndim == 2}
    biases = torch.optim.Adam(each for each in model.parameters() if each.ndim == 1)
    recent = np.zeros(2)
    for step in range(1, _STEPS + 1):
        losses = _losses(model, *batches.next())
        (losses[0] + _MASK_WEIGHT * losses[1]).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        rate = _LEARNING_RATE * min(step / 100, 1.01 - step / _STEPS)
        biases.param_groups[0]["lr"] = rate
        biases.step()
        for matrix, momentum in momenta.items():
            _muon_step(matrix, momentum, rate)
        model.zero_grad()
        recent += [loss.item() for loss in losses]
        if step % 100 == 0:
            print(
                f"Step {step}: phones {recent[0] / 100:.3f}, mask {recent[1] / 100:.3f}", flush=True
            )
            recent[:] = 0
            _save(model)


@torch.no_grad()
def _muon_step(matrix: Tensor, momentum: Tensor, rate: float) -> None:
    """PyTorch's own Muon works in bfloat16, which is fifty times slower on many processors."""
    assert matrix.grad is not None
    update = matrix.grad.lerp(momentum.lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM)
    is_tall = update.shape[0] > update.shape[1]
    update = (update.T if is_tall else update) / (update.norm() + 1e-7)
    linear, cubic, quintic = _NEWTON_SCHULZ
    for _ in range(3):
        gram = update @ update.T
        update = linear * update + (cubic * gram + quintic * gram @ gram) @ update
    size = 0.2 * max(matrix.shape) ** 0.5  # That of Adam's steps.
    matrix -= rate * (_DECAY * matrix + size * (update.T if is_tall else update))


def _losses(
    model: Network, heard: Samples, said: Samples, labels: list[tuple[int, ...]]
) -> tuple[Tensor, Tensor]:
    with torch.autocast("cpu", enabled=_HAS_BFLOAT16):
        outputs = model(torch.from_numpy(network.features(heard)))
    gains, logits = (each.float() for each in outputs)
    targets = torch.tensor([phone for label in labels for phone in label])
    steps, sizes = [logits.shape[1]] * len(labels), [len(label) for label in labels]
    phones = logits.log_softmax(2).transpose(0, 1)
    ctc = functional.ctc_loss(phones, targets, steps, sizes, reduction="sum", zero_infinity=True)
    floor = network.loudest(heard) * _MASK_RANGE
    wanted = torch.from_numpy(np.log((said + floor) / (heard + floor / 100)).clip(*GAINS))
    return ctc / len(targets), functional.smooth_l1_loss(gains.reshape(heard.shape), wanted)


def _save(model: Network) -> None:
    stored = {}
    for name, tensor in model.state_dict().items():
        stored[name] = values = tensor.numpy()
        if values.ndim == 2:
            stored[f"{name}.scale"] = scale = np.abs(values).max(axis=1, keepdims=True) / 127
            stored[name] = np.round(values / scale).astype(np.int8)
    partial = Path(str(network.WEIGHTS)).with_name("partial.npz")
    np.savez_compressed(partial, **stored)
    partial.replace(str(network.WEIGHTS))
