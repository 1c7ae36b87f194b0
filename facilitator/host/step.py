"""The conversation: one input takes a state to the next, with the outputs to carry out. It does no I/O."""

from dataclasses import replace

from facilitator.hearing.observations import BEYOND_DOUBT, Sound
from facilitator.host import dialogue, inputs, phones, round_the_table
from facilitator.host.acting import do
from facilitator.host.game_host import GameHost
from facilitator.host.host import H, Host, Next, then
from facilitator.host.modes import Asking, Attending, Collecting, Confirming, Idle, Over, unwound
from facilitator.host.outputs import Output, Save
from facilitator.rules.shape import Laid
from facilitator.speaking.speech import Line, Under
from facilitator.understanding.intents import Answer, Correction, Sureness, Talk

HUSH_S = 2.5
MOST_HUSHES = 15
"""A room that is never quiet is waited for this many times as long as a hush."""
BARE = 3
"""In words. An answer that is anything longer may be the tail of a story."""


def step(host: H, given: inputs.Input) -> tuple[H, list[Output]]:
    """Whatever it changes in the game is one `Save`, ahead of all that is said."""
    outputs: list[Output] = []
    transition = _transition(host, given)
    try:
        while True:
            outputs.append(next(transition))
    except StopIteration as done:
        following: H = done.value
    if isinstance(following, GameHost) and isinstance(host, GameHost) and following.ledger is not host.ledger:
        changes = following.ledger.since(host.ledger)
        outputs[:0] = [Save(changes)] if changes else []
        following = replace(following, moved=following.now)
    still_open = [mode.yes for mode in _confirming(following)]
    outputs += (output for mode in _confirming(host) if mode.yes not in still_open for output in mode.closing)
    return following, outputs


def _transition(host: H, given: inputs.Input) -> Next[H]:
    match given:
        case _ if host.over:
            return then(host)
        case inputs.Begin(now):
            return _begin(replace(host, now=now, moved=now))
        case inputs.Understood():
            return _heard(host, given)
        case inputs.TimePassed(activity):
            laughed = activity.end if activity.sound is Sound.LAUGHTER else host.laughed
            return _time_passed(replace(host, now=activity.end, laughed=laughed), given)
        case inputs.Called(call):
            return host.called(call)
        case inputs.Spoke():
            return then(replace(host, spoke=host.now))
        case inputs.StoodStill(seconds):
            return then(round_the_table.stood_still(host, seconds))
        case inputs.Drowned():
            return then(round_the_table.drowned(host, given))
        case inputs.Trouble(text, deaf):
            host = dialogue.leave(host) if isinstance(host.mode, Attending | Collecting) else host
            return dialogue.tell(replace(host, deaf=host.deaf if deaf is None else deaf), Line(text))
        case inputs.Equipment():
            return phones.follow(host.equipped(given))
        case Laid():
            return phones.lay(host, given)
        case inputs.TapeEnded():
            return do(host, Answer(True)) if host.asked and host.asked.question.lapse else then(host)


def _begin(host: H) -> Next[H]:
    resumed = isinstance(host, GameHost) and bool(host.ledger.entries)
    host = yield from host.greet()
    return (yield from dialogue.proceed(host, full=resumed))


def _heard(host: H, heard: inputs.Understood) -> Next[H]:
    if not heard.length or (isinstance(host.mode, Attending) and host.mode.held and isinstance(heard.intent, Talk)):
        return host
    if isinstance(host.mode, Attending):
        host = dialogue.leave(host)
    if heard.under_voice and not _welcome(host, heard, heard.under_voice):
        heard = replace(heard, question=None)
    host = yield from round_the_table.hear(host, heard)
    if isinstance(host.mode, Idle) and isinstance(heard.intent, Talk):  # A scene was stopped for nothing.
        return (yield from dialogue.carry_on(host))
    return host


def _welcome(host: Host, heard: inputs.Understood, voice: inputs.UnderVoice) -> bool:
    """Whether talk under the host's voice may be meant for a question that the table has not heard the end of."""
    intent, asked, bare = heard.intent, host.asked, heard.length <= BARE
    sure, due = intent.sureness > Sureness.DOUBTFUL, round_the_table.going_round(host)
    if due and (isinstance(intent, Correction) or (isinstance(intent, Answer) and (due is asked or intent.anew))):
        expected = voice.under is Under.QUESTION or voice.into < round_the_table.BEAT_UNDER_S
        return (sure or bare) if expected else sure and heard.confidence >= BEYOND_DOUBT
    if asked and (isinstance(intent, Answer) or asked.question.sample):
        return voice.under is Under.QUESTION and (bare or not (type(asked) is not Asking or voice.after_story))
    # A correction or a query is heard over anything. A scrap of chatter is not a failed answer.
    return not bare


def _time_passed(host: H, passed: inputs.TimePassed) -> Next[H]:
    match host.mode:
        case Collecting() as collecting:
            return round_the_table.wait(host, collecting, passed.activity, under_voice=passed.under_voice)
        case _ if passed.under_voice:
            return then(host)
        case _ if host.now - host.moved >= host.abandoned_after:
            return then(replace(host, mode=Over()), host.wording("put_away" if host.saved else "left_off"))
        case Attending() as attending:
            return dialogue.wait_for_a_command(host, attending, passed.activity)
        case Asking(question=question, waited=waited) if question.lapse and waited >= question.lapse:
            return do(host, Answer(True))
        case Asking(hush=hush, quiet=quiet, waited=waited) if hush and max(quiet, waited / MOST_HUSHES) >= hush:
            return dialogue.proceed(host)
        case Asking(unsettled=Talk(perhaps=perhaps), quiet=quiet) as asked if quiet >= HUSH_S:
            host = replace(host, mode=replace(asked, unsettled=None))
            overheard = perhaps and perhaps.but(sureness=Sureness.OVERHEARD)
            return do(host, overheard) if overheard else dialogue.ask_to_repeat(host, asked)
        case Asking() as asked:
            return dialogue.wait_for_an_answer(host, asked, passed.activity)
    return then(host)


def _confirming(host: Host) -> list[Confirming]:
    return [mode for mode in unwound(host.mode) if isinstance(mode, Confirming)]
