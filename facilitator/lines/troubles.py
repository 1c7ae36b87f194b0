"""What the table is told when the sound, the voice or the disk lets it down."""

import sys

NO_PORTAUDIO = (
    "PortAudio isn't installed, so there is no microphone or speaker. Type your answers instead. "
    "`facilitator check` says how to mend it."
)
NO_MICROPHONE = "I can't find a microphone, so type your answers instead."
NO_DEVICES = "I can't find a microphone or a speaker, so type your answers instead."
NO_SPEAKER = "There is no speaker, so my lines are only shown."
MICROPHONE_FOUND = "I've found a microphone, so you can talk to me now."
MICROPHONE_GONE = "I've lost the microphone. Check that it's plugged in."
MICROPHONE_SILENT = "The microphone is giving me pure silence. " + {
    "darwin": "Unmute it, or allow your terminal to use it in System Settings, under Privacy and Security.",
    "win32": "Unmute it, or let desktop apps use it in Settings, under Privacy and Security.",
}.get(sys.platform, "Check that it isn't muted.")

DISTORTING = "The microphone is distorting. Turn its input level down a little."
FAINT = "I can barely hear you. Move the microphone closer, or turn its level up."
NOISY = "It's noisy here. Turn the music down a little, or move the microphone closer."
DEAFENING = "I'm deafening my own microphone. Turn the speaker down a little."
OVERBEARING = "The speaker is far louder than you are, so I may miss what you say over me. Turn it down or move it."
TAKE_TURNS = "I can't hear you over my own voice in this room, so please let me finish before you answer."
GATED = "The microphone keeps cutting out, so I may miss a silence. Call out hesitation yourselves."
LATE = "The speaker is over half a second late, so replies will lag. A wired one is quicker."

NEW_VOICE = "My usual voice isn't working, so I'm borrowing the computer's."
NO_VOICE = "No voice is working, so please read my lines on the screen."

CANNOT_SAVE = "I can't save the game, so I have to stop. Everything I've announced is safe."
RECORDING_STOPPED = "{reason}, so I have stopped recording. The game goes on."
