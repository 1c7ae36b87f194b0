"""The real chain from samples to utterances, on synthetic speech in a simulated room."""

import json
import shutil
import subprocess
from itertools import pairwise, product

import jellyfish
import numpy as np
import pytest

from benchmarks import accuracy
from benchmarks.rooms import CONDITIONS, Room, read, synthetic
from benchmarks.sound_cards import trimmed
from facilitator.hearing.activity import ActivityMeter
from facilitator.hearing.audio import FRAME, RATE
from facilitator.hearing.listener.listener import Listener
from facilitator.hearing.observations import PLAUSIBLE, SURE, Expectation, Talk, Word
from facilitator.hearing.recognisers.engines import LIGHT, SHELF
from facilitator.hearing.recognisers.protocol import Hints, spread
from facilitator.hearing.recognisers.whisper.loops import before_loop, with_sound
from facilitator.hearing.recognisers.whisper.nouns import lettered, mended
from facilitator.language.nouns import spot
from facilitator.language.sounds import plain
from tests.room.live.sounds import spoken

COMMANDS = ("referee", "referee undo", "referee pause", "monkey wrench")
HAND_OFFS = ("Ann", "Ben", "pass", "next")
DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven")
VOTES = ("A", "B", "C", "alpha", "bravo", "charlie")
WAGERS = ("ten", "twenty", "fifty", "one hundred", "two hundred", "all in")
STORY = (
    "we drove down to the river with a basket of bananas and my uncle fell asleep under a tree "
    "while the children went looking for an old ladder behind the barn and nobody noticed the rain"
)

needs_flite = pytest.mark.skipif(not shutil.which("flite"), reason="needs flite")


def record(text, path, voice="rms"):
    path.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
    return read(path)


@pytest.fixture(scope="module")
def whisper():
    return SHELF.get("whisper")


@pytest.fixture
def hear(tmp_path):
    def hear(text, expectation, voice="rms", gain=1.0):
        room = Room(CONDITIONS["clean"])
        samples = room.spoken(record(text, tmp_path / "clip.wav", voice), before=0.5, after=1) * np.float32(gain)
        meter, listener = ActivityMeter(), Listener("whisper", inline=True, remark=pytest.fail)
        listener.expect(expectation)
        frames = ((samples[at : at + FRAME], at / RATE) for at in range(0, len(samples) - FRAME, FRAME))
        return [each for frame, start in frames for each in listener.hear(frame, meter.hear(frame, start))]

    return hear


def answering(answers):
    return Expectation(Talk.ANSWER, 1, answers, COMMANDS, complete=lambda text: text in answers)


@needs_flite
@pytest.mark.parametrize(
    ("said", "voice", "answers", "text"),
    [
        ("five", "rms", DIGITS, "five"),
        ("too", "awb", DIGITS, "two"),
        ("bee", "rms", VOTES, "B"),
        ("alpha", "slt", VOTES, "alpha"),
        ("bravo", "rms", VOTES, "bravo"),
        ("charlie", "slt", VOTES, "charlie"),
        ("no", "awb", ("yes", "no"), "no"),
        ("fifty", "rms", WAGERS, "fifty"),
        ("shivawn", "rms", ("Ann", "Siobhan", "Ben", "nobody"), "Siobhan"),
        ("referee pause", "rms", DIGITS, "referee pause"),
    ],
)
@pytest.mark.slow
def test_an_expected_phrase_is_given_as_spelt_and_sure(hear, said, voice, answers, text):
    [heard] = hear(said, answering(answers), voice)
    assert (plain(heard.text) if text in COMMANDS else heard.text) == text
    assert heard.confidence >= SURE


@needs_flite
@pytest.mark.parametrize("engine", ["whisper", LIGHT])
@pytest.mark.parametrize(
    ("said", "answers"), [("C", VOTES), ("bravo", VOTES), ("six", DIGITS), ("no", ("yes", "no")), ("ready", ("ready",))]
)
def test_the_head_alone_knows_a_common_answer_in_a_voice_that_it_never_heard(engine, said, answers):
    clip = Room(CONDITIONS["clean"]).spoken(synthetic(said, "slt"), before=0.2, after=0.1)
    heard = SHELF.get(engine).transcribe(clip, Hints(answers, glance=True))
    assert (heard.text, heard.confidence >= SURE) == (said, True)


@needs_flite
@pytest.mark.parametrize(
    ("said", "answers"),
    [("seventeen", DIGITS), ("one second", DIGITS), ("no idea", ("yes", "no")), ("be careful", VOTES)],
)
def test_no_glance_takes_the_opening_of_something_longer_for_an_answer(whisper, said, answers):
    clip = Room(CONDITIONS["clean"]).spoken(synthetic(said, "slt"), before=0.2)
    ends = range(RATE // 2, len(clip), 2 * FRAME)
    assert {whisper.transcribe(clip[:end], Hints(answers, glance=True)).text for end in ends} == {""}


@needs_flite
def test_an_answer_is_heard_though_the_tape_ends_with_it(whisper):
    clip = Room(CONDITIONS["table"]).spoken(trimmed(synthetic("three", "slt")), before=0.3)
    heard = whisper.transcribe(clip, Hints(DIGITS, COMMANDS, speech=(0.3, len(clip) / RATE)))
    assert (heard.text, heard.confidence >= SURE) == ("three", True)


@needs_flite
@pytest.mark.parametrize("engine", ["whisper", LIGHT])
@pytest.mark.parametrize("said", ["not five", "nine", "sixty", "five or six", "heaven knows"])
@pytest.mark.slow
def test_what_only_holds_or_resembles_an_answer_is_not_taken_for_it(engine, said):
    clip = Room(CONDITIONS["table"]).spoken(synthetic(said, "slt"), before=0.2)
    heard = SHELF.get(engine).transcribe(clip, Hints(DIGITS, COMMANDS, speech=(0.35, len(clip) / RATE - 0.15)))
    assert heard.text not in DIGITS or heard.confidence < SURE


@needs_flite
@pytest.mark.parametrize(
    "said", ["pass", "referee", "monkey wrench", "referee undo", "the past", "a monkey", "the end"]
)
@pytest.mark.slow
def test_a_lone_call_in_a_story_is_heard_as_said(hear, said):
    [heard] = hear(said, Expectation(Talk.STORY, 1, (), COMMANDS, HAND_OFFS, alone=HAND_OFFS), "slt")
    assert plain(heard.text) == said


@needs_flite
def test_a_lone_hand_off_from_across_a_table_is_weighed_and_not_only_transcribed(whisper):
    words = ("Sheila", "Omar", "Kate", "Ben", "pass")

    def handed(said, alone):
        room, count = Room(CONDITIONS["table"]), 0
        for seat, (text, voice) in enumerate(product(said, ("slt", "rms", "awb"))):
            clip = room.spoken(trimmed(synthetic(text + ".", voice)), seat, before=0.4, after=0.35)
            hints = Hints((), COMMANDS, words, speech=(0.4, len(clip) / RATE - 0.25), timed=True, alone=alone)
            count += plain(whisper.transcribe(clip, hints).text) in map(plain, words)
        return count

    assert handed(words, words) > handed(words, ())
    assert handed(("Yes", "Nice", "Oh no"), words) == 0


@needs_flite
@pytest.mark.slow
def test_a_very_quiet_answer_is_the_same_answer(hear):
    assert [each.text for each in hear("seven", answering(DIGITS), gain=0.02)] == ["seven"]


@needs_flite
@pytest.mark.parametrize(
    ("said", "spellings"),
    [
        ("make it fifty", ("make it fifty", "make it 50")),
        ("two fifty", ("two fifty", "250")),
        ("two hundred", ("two hundred", "200")),
        ("ninety", ("ninety", "90")),
        ("fifty, no wait, twenty", ("fifty no wait twenty", "50 no wait 20")),
    ],
)
@pytest.mark.slow
def test_other_replies_are_not_forced_onto_an_expected_one(hear, said, spellings):
    [heard] = hear(said, answering(WAGERS))
    assert plain(heard.text) in spellings
    assert heard.confidence >= PLAUSIBLE


@needs_flite
@pytest.mark.parametrize(
    ("said", "answers", "words"),
    [
        ("well, the brick, every time", VOTES, "the brick every time"),
        ("the taxi is at seven", DIGITS, "taxi is at"),
        ("not five", DIGITS, "not"),
        ("five is what Ben had", DIGITS, "is what ben had"),
        ("seven, no wait, six", DIGITS, "no wait"),
    ],
)
@pytest.mark.slow
def test_an_answer_inside_a_sentence_arrives_with_the_sentence(hear, said, answers, words):
    [heard] = hear(said, answering(answers))
    assert words in plain(heard.text)


@needs_flite
@pytest.mark.parametrize("voice", ["rms", "awb"])
def test_amounts_that_sound_alike_are_told_apart_through_a_headset(whisper, voice):
    confidences = []
    for said, digits in ("fifty", "50"), ("sixty", "60"), ("fifteen", "15"):
        clip = Room(CONDITIONS["headset"]).spoken(synthetic(said, voice), after=0.1)
        heard = whisper.transcribe(clip, Hints((*WAGERS, "sixty"), COMMANDS, speech=(0.15, 0.75)))
        assert plain(heard.text) in (said, digits)
        confidences.append(heard.confidence)
    assert min(confidences) >= PLAUSIBLE, "one would be asked for again"
    assert max(confidences) >= SURE, "all would be read back for a yes"


@needs_flite
@pytest.mark.parametrize(("said", "amount"), [("two twenty five", 225), ("two thirty", 230), ("one twenty", 120)])
@pytest.mark.slow
def test_an_amount_is_not_cut_to_an_expected_one(tmp_path, said, amount):
    trial = accuracy.Trial(tmp_path, "whisper", Room(CONDITIONS["table"]), [], None, aside=False)
    heard, sure = trial.answer(synthetic(said, "awb"), "wager")
    assert heard == amount or not sure


@needs_flite
def test_an_answer_is_heard_over_a_neighbour(tmp_path):
    room = Room(CONDITIONS["overlap"], rivals=[synthetic(STORY, "slt")])
    trial = accuracy.Trial(tmp_path, "whisper", room, [], None, aside=False)
    assert trial.answer(synthetic("seven", "rms"), "token") == (7, True)


@needs_flite
@pytest.mark.parametrize("said", ["who wants more cake", "hang on", "one of these is mine"])
@pytest.mark.slow
def test_chatter_is_no_answer(hear, said):
    assert not [each for each in hear(said, answering(DIGITS)) if each.text in DIGITS and each.confidence >= PLAUSIBLE]


def test_noise_and_silence_are_no_answer(whisper):
    for samples in (Room(CONDITIONS["noisy"]).quiet(1), np.zeros(RATE, np.float32), np.zeros(0, np.float32)):
        assert whisper.transcribe(samples, Hints(DIGITS, COMMANDS)).confidence < PLAUSIBLE


@needs_flite
@pytest.mark.slow
def test_a_story_is_cut_without_harm_and_no_hint_is_invented(hear):
    hand = ("banana", "ladder", "kettle", "penguin", "trombone")
    pieces = hear(STORY + ". Pass.", Expectation(Talk.STORY, 1, (), COMMANDS, ("Ann", "Ben", *hand)))
    words = [word for piece in pieces for word in piece.words]
    texts = [plain(word.text) for word in words]
    assert len(pieces) > 4
    assert jellyfish.levenshtein_distance(" ".join(texts), STORY + " pass") <= 6
    assert spot(texts, hand) == ["banana", "ladder"]
    assert texts[-1] == "pass" and pieces[-1].finished
    assert all(first.start <= first.end <= second.start for first, second in pairwise(words))


@needs_flite
@pytest.mark.parametrize("cut", [3.9, 4.0, 4.05, 4.1, 4.2])
@pytest.mark.slow
def test_a_pass_after_words_already_known_is_heard_once(whisper, cut):
    story = "My uncle kept a ladder in the bath and a trumpet in the oven, and every Sunday he carried them"
    samples = np.pad(spoken(f"{story} to the harbour. Pass.", "slt"), (0, RATE // 4))[round(cut * RATE) :]
    end = len(samples) / RATE - 0.25
    known = spread(["carried", "them", "to", "the", "harbor,"], 0, end - 0.8)
    hints = Hints((), COMMANDS, ("Ann", "Ben", "potato", "doorbell", "garlic"), known, (end - 0.8, end), timed=True)
    assert plain(whisper.transcribe(samples, hints).text) == "pass"


@needs_flite
@pytest.mark.parametrize("command", ["monkey wrench", "referee repeat"])
@pytest.mark.slow
def test_a_command_in_unbroken_talk_is_whole_and_timed(hear, tmp_path, command):
    opening = "we drove down to the river with my"
    pieces = hear(f"{opening} uncle {command} and then it rained", Expectation(Talk.STORY, 1, (), COMMANDS))
    [piece] = [piece for piece in pieces if command in plain(piece.text)]
    first = next(word for word in piece.words if plain(word.text) == command.split()[0])
    assert first.start == pytest.approx(0.5 + len(record(opening + " uncle", tmp_path / "a.wav")) / RATE, abs=0.5)


@needs_flite
@pytest.mark.parametrize("said", ["Jeffrey", "forever", "a recipe", "every day"])
@pytest.mark.slow
def test_a_lone_word_like_the_wake_word_is_not_taken_for_it(hear, said):
    pieces = hear(said, Expectation(Talk.STORY, 1, (), COMMANDS, ("Jeffrey", "Ann")))
    assert pieces and "referee" not in plain(" ".join(piece.text for piece in pieces))


@pytest.mark.parametrize(
    ("heard", "odds", "written"),
    [
        ("rose,", {"roast": 0.09}, "roast,"),
        ("rose", {"roast": 0.003}, "rose"),
        ("table", {"roast": 0.9}, "table"),
        ("light", {"latte": 0.04}, "light"),
        ("Anne.", {"ant": 0.9}, "Anne."),
        ("lattes", {"ladder": 0.9}, "lattes"),
    ],
)
@pytest.mark.slow
def test_a_word_becomes_a_noun_only_if_it_is_alike_and_was_a_close_call(heard, odds, written):
    assert mended(heard, odds, ("Ann", "roast", "latte", "ant", "ladder")) == written


@pytest.mark.parametrize(
    ("heard", "odds", "written"), [("be,", {"B": 0.4}, "B,"), ("be", {"B": 0.01}, "be"), ("me", {"B": 0.9}, "me")]
)
def test_a_word_becomes_a_letter_only_if_it_sounds_the_same_and_was_a_close_call(heard, odds, written):
    assert lettered(heard, odds) == written


def test_a_unit_written_onto_its_number_is_a_noun():
    assert spot(["a", "16oz", "cup"], ["ounce"]) == spot(["16-ounce"], ["ounce"]) == ["ounce"]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Matching family pajamas. Matching family pajamas.", 3),
        ("Popcorn stuck in your teeth. Popcorn stuck in your teeth. Popcorn", 5),
        ("and then ha ha ha ha ha ha ha ha", 5),
        ("no no no", 3),
        ("Ann A, Ben A, Cy A, Di A", 8),
        ("I went to the shop and I went home", 9),
    ],
)
def test_a_loop_is_cut_but_real_repetition_stays(text, kept):
    assert before_loop(text.split()) == kept


@pytest.mark.parametrize(
    ("text", "cut", "kept"),
    [
        ("Five. Five.", False, 1),
        ("Bravo. Bra", True, 1),
        ("A, B, A", False, 3),
        ("A, B, A", True, 2),
        ("two two", False, 2),
        ("Charlie Charlie Charlie", False, 1),
        ("no no no wait", False, 4),
    ],
)
def test_a_short_reply_loops_sooner(text, cut, kept):
    assert before_loop(text.split(), reply=True, cut=cut) == kept


@pytest.mark.parametrize(
    ("ends", "kept"),
    [
        ((0.1, 0.5, 0.9, 1.2, 1.9), "pass."),
        ((1.9, 1.9, 1.9, 1.9, 1.9), "Pass."),
        ((1.5, 1.5, 1.8, 2.0, 2.4), "Pass. out to sea, pass."),
    ],
    ids=["on the words known already", "after the sound", "one squeezed word"],
)
def test_words_that_have_no_sound_of_their_own_were_not_said(ends, kept):
    texts = ["Pass.", "out", "to", "sea,", "pass."]
    words = [Word(text, *span) for text, span in zip(texts, pairwise((0.0, *ends)), strict=True)]
    assert " ".join(word.text for word in with_sound(words, since=1.2)) == kept


@needs_flite
@pytest.mark.slow
def test_the_accuracy_benchmark_scores_a_folder(tmp_path):
    record("five", tmp_path / "digits" / "5_rms.wav")
    record("seven", tmp_path / "digits" / "3_mislabelled.wav")
    record("referee", tmp_path / "wake" / "referee" / "rms.wav")
    record("we bought two bananas", tmp_path / "sentences" / "order.wav")
    (tmp_path / "sentences" / "nouns.json").write_text(json.dumps({"order.wav": ["banana", "penguin"]}))
    digits, wake, nouns = accuracy.report(tmp_path, "whisper", ["answers", "wake", "nouns"], ["clean"])
    assert "50% right" in digits and "50.0% wrong" in digits
    assert "100% heard" in wake
    assert "50% found, 0.0% invented" in nouns
