"""The room as a speaker and a microphone give it.

PortAudio runs in a process of its own (`driver`, with `mixer` and `devices`), which `link` talks to and `card`
replaces when it fails. `room` turns its blocks into tape, with `echo`, `guard` and `barge_in` telling the host's
own sound from the players'.
"""
