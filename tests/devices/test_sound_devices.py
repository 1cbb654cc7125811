import pytest

from voice_game.devices.portaudio import Device, NoSoundDeviceError, Rescans, choose
from voice_game.devices.sound_server import MuteDetector, Source

DEVICES = [
    Device(0, "Jabra SPEAK 410 USB: Audio (hw:2,0)", "microphone", 1, 16_000, default=False),
    Device(1, "sysdefault", "microphone", 128, 48_000, default=False),
    Device(2, "default", "microphone", 32, 44_100, default=True),
    Device(3, "bcm2835 Headphones", "speaker", 8, 44_100, default=False),
]


@pytest.mark.parametrize(("part", "index"), [(None, 2), ("jabra", 0), ("(hw:2", 0), ("Default", 2)])
def test_a_device_is_chosen_by_part_of_its_name(part, index):
    assert choose(DEVICES, "microphone", part).index == index


def test_a_name_that_fits_nothing_gets_the_names_that_there_are():
    with pytest.raises(NoSoundDeviceError, match=r"audio\.speaker .* bcm2835 Headphones$"):
        choose(DEVICES, "speaker", "Jabra")


def test_long_digital_silence_is_blamed_once_since_it_may_be_a_noise_gate():
    mute = MuteDetector()
    verdicts = [mute.is_off(Source.ORDINARY, silent_for) for silent_for in (0, 3, 9, 60, 0, 60)]
    assert verdicts == [False, False, True, True, False, False]
    assert mute.is_off(Source.OFF, silent_for=0)


def test_a_microphone_fed_by_software_may_be_silent_for_ever():
    assert not MuteDetector().is_off(Source.VIRTUAL, silent_for=3600)


def test_scans_stop_until_the_kernel_reports_a_change(tmp_path):
    status = tmp_path / "card2/pcm0c/sub0/status"
    status.parent.mkdir(parents=True)
    status.write_text("state: RUNNING\n")
    (tmp_path / "cards").write_text("2 [Device]: USB-Audio\n")
    rescans = Rescans(tmp_path)

    def scans_during(seconds):
        times = []
        for now in filter(rescans.due, seconds):
            rescans.scanned(now)
            times.append(now)
        return times

    assert scans_during(range(100)) == [0, 2, 4, 6, 8]
    status.write_text("closed\n")
    assert scans_during(range(100, 103)) == [100, 102]
    assert not rescans.cards_changed()
    (tmp_path / "cards").write_text("--- no soundcards ---\n")
    assert [rescans.cards_changed(), rescans.cards_changed()] == [True, False]
