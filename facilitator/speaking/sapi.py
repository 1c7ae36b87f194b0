"""Windows' own voice, saved straight to a file.

pyttsx3 would open the output device first, which a machine may lack, and rounds most rates to the usual one.
"""

import math
import tempfile
from pathlib import Path
from typing import Any

_CREATE_FOR_WRITE = 3
_NOT_XML = 16
_ENGLISH = ("409", "809", "c09", "1009")
"""The United States, Britain, Australia and Canada."""


def step(rate: float) -> int:
    """SAPI's nearest speed, on a scale where ten steps make it three times as fast."""
    return round(10 * math.log(rate, 3))


def save(sentence: str, file: str, rate: float) -> None:
    from filelock import FileLock

    # On first use comtypes writes modules for SAPI, and a second worker would import them half written.
    with FileLock(Path(tempfile.gettempdir()) / "facilitator-comtypes.lock"):
        from comtypes.client import CreateObject

        voice: Any = CreateObject("SAPI.SpVoice")
        stream: Any = CreateObject("SAPI.SpFileStream")
    # The default voice follows the computer's language.
    if voice.Voice.GetAttribute("Language").lower().split(";")[0] not in _ENGLISH:
        english = (token for language in _ENGLISH for token in voice.GetVoices(f"Language={language}"))
        voice.Voice = next(english, voice.Voice)
    stream.Open(file, _CREATE_FOR_WRITE)
    voice.AudioOutputStream = stream
    voice.Rate = step(rate)
    voice.Speak(sentence, _NOT_XML)
    stream.Close()
