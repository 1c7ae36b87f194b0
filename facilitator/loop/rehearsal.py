"""The lines that may be needed next, so that they can be rendered ahead. A step is pure, so any input can be tried."""

from itertools import zip_longest

from facilitator.host import inputs
from facilitator.host.outputs import Cue
from facilitator.host.prompts import answers
from facilitator.host.step import step
from facilitator.loop.conversation import Conversation
from facilitator.speaking.speech import Line


def likely_lines(conversation: Conversation) -> list[str]:
    """Every reply's first line comes before any second, which has time to render."""
    host, asked = conversation.host, conversation.host.asked
    tries: list[inputs.Input] = [inputs.Called(call) for call in conversation.referee.likely_calls()]
    if asked:
        tries += (inputs.Understood(button.intent, asked.id) for button in answers(asked.question) if button.intent)
    replies = []
    for given in tries:
        outputs = conversation.patter.spelt_out(step(host, given)[1], host.wording)
        sounds = (output.sound if isinstance(output, Cue) else output for output in outputs)
        replies.append([sound.text for sound in sounds if isinstance(sound, Line)])
    lines = (line for row in zip_longest(*replies) for line in row if line)
    return list(dict.fromkeys([*lines, host.wording.text("attention")]))
