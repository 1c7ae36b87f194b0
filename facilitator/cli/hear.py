"""`facilitator hear`: what the chain of a real game makes of single clips."""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from facilitator.cli import options
from facilitator.games import catalogue
from facilitator.hearing.ear import Ear
from facilitator.hearing.observations import Expectation, Utterance
from facilitator.hearing.recognisers.engines import default_engine
from facilitator.host import listening
from facilitator.host.card_question import CardQuestion
from facilitator.host.questions import Question, ReadyQuestion, YesNoQuestion
from facilitator.language.nouns import spot
from facilitator.plumbing.errors import BadInput
from facilitator.room.tape.files import read_audio
from facilitator.rules.plan import Plan
from facilitator.understanding.interruptions import Hearer, lead_up

_PLAYERS = ("Ann", "Ben", "Cy", "Di")


def configure(parser: argparse.ArgumentParser) -> None:
    kinds = samples(_PLAYERS, Plan.wake)
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument(
        "--expect",
        required=True,
        choices=(*kinds, "command", "nouns"),
        metavar="KIND",
        help=f"{', '.join(kinds)}, command or nouns",
    )
    parser.add_argument("--choices", metavar="NOUNS", help='with --expect nouns: "coffee,milk"')
    options.add_table_options(parser)
    options.add_engine_options(parser)


def run(args: argparse.Namespace) -> int:
    fields = options.plan_fields(args)
    options.check_wake(wake := fields.get("wake", Plan.wake))
    nouns = tuple(filter(None, re.split(r"\s*[,;]\s*", (args.choices or "").strip())))
    if args.expect == "nouns" and not nouns:
        raise BadInput('--expect nouns needs --choices, such as "coffee,milk"')
    players = fields.get("players", ())
    question, hearer = samples(players or _PLAYERS, wake).get(args.expect, (None, listener(wake)))
    hearer = replace(hearer, names=players)
    if question and not players and set(_PLAYERS) <= set(question.answers()):
        raise BadInput(f"--expect {args.expect} needs --players")
    expectation = listening.for_question(question, hearer, 1) if question else listening.for_story(hearer, nouns, 1)
    for file in args.files:
        heard = _utterances(Path(file), args.engine or default_engine(), expectation)
        text = " ".join(utterance.text for utterance in heard if utterance.words)
        answer: object
        if question:
            answer = next(_answers(question, heard, hearer), None)
        elif args.expect == "nouns":
            answer = spot(text.split(), nouns)
        else:
            found = (hearer.find(now, lead_up(last, now)) for last, now in zip([None, *heard], heard, strict=False))
            answer = next((each.command.name for each in found if each), None)
        shown = json.dumps({"file": file, "text": text, "answer": answer})
        print(shown if args.json else f"{file}: {text!r} -> {json.dumps(answer)}", flush=True)
    return 0


def listener(wake: str, names: tuple[str, ...] = ()) -> Hearer:
    """It knows every game's commands and shouts."""
    shouts = tuple(shout for game in catalogue.CATALOGUE.values() for shout in game.shouts)
    return Hearer(wake, catalogue.commands(), names, shouts)


def samples(players: tuple[str, ...], wake: str) -> dict[str, tuple[Question, Hearer]]:
    """Each kind of question, with what may interrupt it."""
    hearer = listener(wake, players)
    shared = (ReadyQuestion(), YesNoQuestion(), CardQuestion(deck=catalogue.decks()[0]))
    return {question.kind: (question, hearer) for question in shared} | {
        question.kind: (question, replace(hearer, shouts=game.shouts))
        for game in catalogue.CATALOGUE.values()
        for question in game.samples(players)
    }


def _utterances(path: Path, engine: str, expectation: Expectation) -> list[Utterance]:
    with closing(Ear(engine, inline=True, remark=lambda text: print(text, file=sys.stderr))) as ear:
        ear.expect(expectation)
        observations = [
            each
            for samples in read_audio(path)
            for frame in ear.hear(samples)
            for each in frame
            if isinstance(each, Utterance)
        ]
        return [each for each in (*observations, *ear.splice(), *ear.flush()) if isinstance(each, Utterance)]


def _answers(question: Question, heard: list[Utterance], hearer: Hearer) -> Iterator[object]:
    """The first is None where the host would have asked to confirm or refused."""
    for utterance in heard:
        if not hearer.find(utterance) and (reading := question.understand(utterance)):
            yield question.plain(reading.value) if reading.sure else None
