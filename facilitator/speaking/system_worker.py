"""The process that saves one sentence to a file, in the system's voice."""

import os
import sys
import threading
from contextlib import suppress
from typing import Any

from facilitator.plumbing.child import Receive, Reply, serve
from facilitator.speaking import sapi

_WORDS_A_MINUTE = 170


def main(receive: Receive, _: Reply) -> None:
    sentence, file, rate, ahead = receive()
    if sys.platform == "win32":
        sapi.save(sentence, file, rate)
        return
    import pyttsx3

    if ahead:
        os.nice(19)
    engine = pyttsx3.init()
    _speak_english(engine)
    engine.setProperty("rate", round(_WORDS_A_MINUTE * rate))
    # Exits are abrupt because they come from the driver's thread, and espeak can crash while it is shut down.
    engine.connect("error", lambda **_: os._exit(1))
    engine.save_to_file(sentence, file)
    # runAndWait would return before the file exists. Only macOS needs the loop kept turning meanwhile.
    engine.connect("finished-utterance", lambda **_: os._exit(0))
    engine.startLoop()
    threading.Event().wait()


def _speak_english(engine: Any) -> None:
    """The default voice follows the computer's language, except espeak's, which is English."""
    if sys.platform == "linux":
        return
    with suppress(Exception):  # Any voice is better than none.
        voices = engine.getProperty("voices")
        english = [voice.id for voice in voices if any(str(code).startswith("en") for code in voice.languages)]
        if english and engine.getProperty("voice") not in english:
            # The first English voice on macOS is a novelty one.
            engine.setProperty("voice", next((voice for voice in english if "Samantha" in voice), english[0]))


if __name__ == "__main__":
    serve(main)
