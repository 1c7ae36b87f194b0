"""Speex's gain control and noise suppression, standing in for a system's own."""

import ctypes

import numpy as np

SWITCHES = {"noise suppression": 0, "gain control": 2}


class Speex:
    def __init__(self, rate, kind):
        self._library = ctypes.CDLL("libspeexdsp.so.1")
        self._library.speex_preprocess_state_init.restype = ctypes.c_void_p
        self._state = ctypes.c_void_p(self._library.speex_preprocess_state_init(rate // 50, rate))
        for name, switch in SWITCHES.items():
            self._library.speex_preprocess_ctl(self._state, switch, ctypes.byref(ctypes.c_int(name == kind)))

    def __call__(self, block):
        """20 ms at a time."""
        whole = (block.clip(-1, 1) * 32767).astype(np.int16)
        self._library.speex_preprocess_run(self._state, whole.ctypes.data_as(ctypes.c_void_p))
        return whole / np.float32(32768)
