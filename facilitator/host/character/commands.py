"""Commands about the host's own sound, and about keeping the table's."""

from facilitator.host.host import Host
from facilitator.host.outputs import KeepClip, Tune
from facilitator.understanding.interruptions import Command, Interruption, phrased


def _tuning(name: str, gist: str, *, louder: int = 0, faster: int = 0) -> Command:
    def tune(host: Host, _: Interruption) -> None:
        host.talk.out.append(Tune(louder, faster, host.wording(name), host.wording(f"no_{name}")))
        host.carry_on()

    return Command(name, tune, reads=phrased(name), gist=gist)


def _keep(host: Host, _: Interruption) -> None:
    say = host.wording
    host.talk.out.append(KeepClip(say("kept"), say("nothing_to_keep"), say("cannot_keep")))
    host.carry_on()


COMMANDS = (
    _tuning(
        "louder",
        """
        louder|more_loudly|speak_up|stop_mumbling|too_quiet|very_quiet|so_quiet|bit_quiet|too_soft
        turn|crank|bring|volume up
        cant|cannot|barely|hardly|hard_to hear
        """,
        louder=1,
    ),
    _tuning(
        "quieter",
        """
        quieter|softer|more_quietly|more_softly|stop_shouting|too_loud|very_loud|so_loud|bit_loud
        turn|crank|bring|volume|keep|quiet|pipe down
        lower volume|voice
        """,
        louder=-1,
    ),
    _tuning(
        "faster",
        """
        faster|quicker|more_quickly|pick_up_the_pace
        speed|hurry up
        youre|you too_slow|too_slowly|very_slow|so_slow|so_slowly|bit_slow
        """,
        faster=1,
    ),
    _tuning(
        "slower",
        """
        slower|more_slowly|slow_down|slow_it_down
        too|very|so|bit fast|quick|quickly
        """,
        faster=-1,
    ),
    Command(
        "keep that",
        _keep,
        reads=phrased("(keep|save|clip) (that|this)( one| bit| clip| moment)?"),
        gist="""
        keep_that|save_that|clip_that|record_that|keep_this|clip_this|a_keeper !game|card|vote|token|bet|down
        save|keep|make|take a_clip
        """,
    ),
)
