"""Makes the blank, silent videos that hold a screen awake where the browser has no wake lock.

python -m script.awake_video
"""

from pathlib import Path

import av
import numpy as np

STATIC = Path(__file__).parent.parent / "facilitator/views/board/static"
SECONDS, RATE, SIDE = 3, 48_000, 16
"""Under five seconds, so that Android does not stop the phone's own music for it."""

for name, pictures, sound in (("awake.mp4", "libx264", "aac"), ("awake.webm", "libvpx", "libopus")):
    with av.open(STATIC / name, "w", options={"movflags": "faststart"} if name.endswith("mp4") else {}) as file:
        video = file.add_stream(pictures, 1, width=SIDE, height=SIDE)
        audio = file.add_stream(sound, RATE, layout="mono", bit_rate=8000)
        blank = av.VideoFrame.from_ndarray(np.zeros((SIDE, SIDE, 3), np.uint8))
        silence = av.AudioFrame.from_ndarray(np.zeros((1, SECONDS * RATE), np.int16), layout="mono")
        silence.sample_rate, silence.pts = RATE, 0
        for blank.pts in range(SECONDS):
            file.mux(video.encode(blank))
        file.mux([*video.encode(None), *audio.encode(silence), *audio.encode(None)])
