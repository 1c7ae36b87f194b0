from contextlib import closing

import soxr

from facilitator.hearing.audio import RATE
from facilitator.speaking.engine import tightened
from facilitator.speaking.piper import Piper
from facilitator.speaking.text import sentences


def synthesised(text):
    """Each sentence. Not through a `Speaker`, which would give up on a voice that an emulator has slowed."""
    with closing(Piper("ljspeech")) as piper:
        clips = [tightened(piper.submit(sentence, 1.0, ahead=False).result()) for sentence in sentences(text)]
    return [soxr.resample(clip.samples, clip.rate, RATE) for clip in clips]
