"""How glibc's heap is kept. Each case has a process of its own, as the settings are for life."""

import subprocess
import sys

START = """
import ctypes, threading
from voice_game.frontends.live.heap import Heap

libc = ctypes.CDLL(None)
libc.malloc.restype = libc.sbrk.restype = ctypes.c_void_p
libc.free.argtypes = [ctypes.c_void_p]
first = libc.malloc(2000)

def is_in_the_heap(address):
    return abs(address - first) < 1 << 30 and address < libc.sbrk(0)

def leave_holes(megabytes):
    blocks = [libc.malloc(100_000) for _ in range(megabytes * 10)]
    for block in sorted(blocks)[:-1]:
        libc.free(block)
"""


IN_A_THREAD = "threading.Thread(target=lambda: print(is_in_the_heap(libc.malloc(50_000)))).start()"


def printed(code, before=""):
    program = "\n".join((START, before, "heap = Heap()", code))
    return subprocess.check_output([sys.executable, "-c", program], text=True).split()


def test_every_thread_uses_the_one_heap():
    assert printed(IN_A_THREAD) == ["True"]


def test_it_does_so_in_the_service_too_which_loads_the_model_first(vosk_model):
    load = f"""
from pathlib import Path
from voice_game.hearing.recognisers import open_recogniser
recogniser = open_recogniser(Path({str(vosk_model)!r}))
"""
    assert printed(IN_A_THREAD, before=load) == ["True"]


def test_large_blocks_stay_out_of_it_even_after_a_larger_one():
    code = "libc.free(libc.malloc(20 << 20)); print(is_in_the_heap(libc.malloc(8 << 20)))"
    assert printed(code) == ["False"]


def test_the_room_that_a_game_needs_is_kept_for_the_next():
    assert printed("leave_holes(25); print(heap.trim_if_due(0))") == ["False"]


def test_more_than_that_is_handed_back_now_and_then():
    code = "leave_holes(60); print(*(heap.trim_if_due(now) for now in (0, 1, 60)))"
    assert printed(code) == ["True", "False", "True"]


def test_a_long_rest_hands_it_all_back_once():
    code = "heap.note_use(0); leave_holes(25); print(*map(heap.trim_if_due, (500, 600, 9000)))"
    assert printed(code) == ["False", "True", "False"]


def test_what_play_has_left_in_cycles_is_collected():
    code = """
import gc, weakref
gc.disable()
class Scene: pass
scene = Scene(); scene.itself = scene; left = weakref.ref(scene); del scene
heap.note_use(0); print(left() is None); heap.trim_if_due(1); print(left() is None)
"""
    assert printed(code) == ["False", "True"]
