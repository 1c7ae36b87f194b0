import queue
import subprocess
import sys

from facilitator.room.live.keyboard import HUNG_UP, Typing
from facilitator.room.protocol import PhoneClaimed, Slipped, Typed

PROGRAM = """
import queue
from facilitator.room.live.keyboard import HUNG_UP, read_keyboard
inbox = queue.SimpleQueue()
read_keyboard(inbox)
while (typed := inbox.get()) is not HUNG_UP and typed.text != "quit":
    print(ascii(typed.text[:20]))
"""
COMMAND = [sys.executable, "-X", "utf8", "-c", PROGRAM]


def test_lines_arrive_in_order_whatever_their_bytes():
    typed = "\ufeffZoë\r\n".encode() + b"\xff\xfe\x81\n" + b"x" * 100_000 + b"\nlast"
    done = subprocess.run(COMMAND, input=typed, capture_output=True, timeout=60, check=True)
    assert done.stdout.decode().split() == [ascii(text) for text in ("Zoë", "x" * 20, "last")]
    assert done.stderr.count(b"not UTF-8") == 1


def test_any_line_end_ends_a_line_and_an_arrow_key_is_no_letter():
    typed = "yes\rno\r\nZoe\u0308\n\x1b[A\x1bOB\nb\x1b[D\x1b[C\r".encode()
    done = subprocess.run(COMMAND, input=typed, capture_output=True, timeout=60, check=True)
    assert done.stdout.decode().split() == [ascii(text) for text in ("yes", "no", "Zoë", "", "b")]


def test_the_program_exits_cleanly_while_the_reader_waits():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(b"quit\n")
        process.stdin.flush()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


def typing(*items):
    inbox = queue.SimpleQueue()
    for item in items:
        inbox.put(item)
    return Typing(inbox)


def test_a_bare_enter_interrupts_but_says_nothing():
    keys = typing(Typed(""))
    assert keys.interrupts() and keys.take() is None and not keys.interrupts()


def test_the_end_of_input_interrupts_nothing_and_comes_last():
    keys = typing(Typed("yes"), HUNG_UP)
    assert keys.interrupts() and not keys.exhausted
    assert keys.take() == Typed("yes") and keys.exhausted and not keys.interrupts()


def test_a_double_tap_does_not_cut_off_the_reply():
    keys = typing(Typed("B", question=4), Typed("B", question=4))
    keys.take()
    assert not keys.interrupts()


def test_a_claim_or_a_secret_from_a_phone_waits_for_the_host_to_finish_talking():
    keys = typing(*(posted := [PhoneClaimed("Ann"), Slipped("Ben 1", "cards", ("A", "7"))]))
    assert not keys.interrupts()
    assert [keys.take(), keys.take(), keys.take()] == [*posted, None]
