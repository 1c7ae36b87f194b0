"""The process that Piper runs in. It is sent the model's path and then numbered sentences, and replies with clips."""

import ctypes
import json
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path

import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig
from piper.phonemize_espeak import ESPEAK_DATA_DIR

from facilitator.plumbing.child import Receive, Reply, serve
from facilitator.speaking.engine import finished

_LOWEST_NICENESS = 19
_WINDOWS_LOWEST = -2
_MACOS_UTILITY = 0x11


def main(receive: Receive, reply: Reply) -> None:
    voice = _load(receive())

    def render(number: int, sentence: str, rate: float, ahead: bool) -> None:
        if ahead:
            _give_way()
        # Without noise, the same sentence is the same sound every time.
        style = SynthesisConfig(length_scale=voice.config.length_scale / rate, noise_scale=0, noise_w_scale=0)
        chunks = [chunk.audio_float_array for chunk in voice.synthesize(sentence, style)]
        reply((number, finished(np.concatenate([[], *chunks], dtype=np.float32), voice.config.sample_rate)))

    while True:
        threading.Thread(target=render, args=receive(), daemon=True).start()


def _load(model: Path) -> PiperVoice:
    # PiperVoice.load would take every core from recognition. With one thread, a run stays on its caller's.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # It keeps a plan for each length of sentence.
    session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    # A relative path, because espeak is handed UTF-8 and Windows would misread a user name with an accent.
    os.chdir(ESPEAK_DATA_DIR.parent)
    return PiperVoice(session=session, config=config, espeak_data_dir=Path(ESPEAK_DATA_DIR.name))


def _give_way() -> None:
    """Lower the priority of this thread alone."""
    with suppress(OSError, AttributeError):
        if sys.platform == "linux":
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _LOWEST_NICENESS)
        elif sys.platform == "darwin":
            ctypes.CDLL(None).pthread_set_qos_class_self_np(_MACOS_UTILITY, 0)
        elif sys.platform == "win32":
            kernel = ctypes.windll.kernel32
            kernel.SetThreadPriority(ctypes.c_void_p(kernel.GetCurrentThread()), _WINDOWS_LOWEST)


if __name__ == "__main__":
    serve(main)
