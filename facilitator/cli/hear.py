"""`facilitator hear`: what the chain of a real game makes of single clips."""

import argparse
import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from facilitator.cli import options
from facilitator.games import catalogue
from facilitator.hearing.ear import Ear
from facilitator.hearing.observations import Expectation, Utterance
from facilitator.hearing.recognisers.engines import default_engine
from facilitator.language.nouns import spot
from facilitator.loop import listening
from facilitator.loop.pieces import Pieces
from facilitator.plumbing.errors import BadInput
from facilitator.room.tape.files import read_audio
from facilitator.rules.plan import Plan
from facilitator.store.meanings import learnt
from facilitator.understanding.card_question import CardQuestion
from facilitator.understanding.context import Context
from facilitator.understanding.intents import Answer, Intent, Request, Sureness
from facilitator.understanding.questions import Question, ReadyQuestion, YesNoQuestion
from facilitator.understanding.requests import ATTENTION, UNCLEAR
from facilitator.understanding.understand import understand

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
    context = replace(samples(players or _PLAYERS, wake).get(args.expect) or listener(wake), names=players)
    if (question := context.question) and not players and set(_PLAYERS) <= set(question.answers()):
        raise BadInput(f"--expect {args.expect} needs --players")
    expectation = listening.for_question(context, 1) if question else listening.for_story(context, nouns, 1)
    for file in args.files:
        heard = _utterances(Path(file), args.engine or default_engine(), expectation)
        text = " ".join(utterance.text for utterance in heard if utterance.words)
        answer: object
        if question:
            answer = next(_answers(question, heard, context), None)
        elif args.expect == "nouns":
            answer = spot(text.split(), nouns)
        else:
            answer = next((_command(each) for each in intents(heard, context) if isinstance(each, Request)), None)
        shown = json.dumps({"file": file, "text": text, "answer": answer})
        print(shown if args.json else f"{file}: {text!r} -> {json.dumps(answer)}", flush=True)
    return 0


def listener(wake: str, names: tuple[str, ...] = ()) -> Context:
    """It knows every game's commands and shouts."""
    shouts = tuple(shout for game in catalogue.CATALOGUE.values() for shout in game.shouts)
    commands, fullest = catalogue.commands(), max(catalogue.CATALOGUE.values(), key=lambda game: len(game.commands))
    return Context(wake, commands, [each.name for each in commands], shouts, names, learnt=learnt(fullest.package))


def samples(players: tuple[str, ...], wake: str) -> dict[str, Context]:
    """Each kind of question, with what may interrupt it."""
    context = listener(wake, players)
    shared = (ReadyQuestion(), YesNoQuestion(), CardQuestion(deck=catalogue.decks()[0]))
    return {question.kind: replace(context, question=question) for question in shared} | {
        question.kind: replace(context, question=question, shouts=game.shouts, learnt=learnt(game.package))
        for game in catalogue.CATALOGUE.values()
        for question in game.samples(players)
    }


def intents(heard: Iterable[Utterance], context: Context) -> Iterator[Intent]:
    pieces = Pieces()
    for piece in heard:
        utterance, now = pieces.join(piece, context, aside=False)
        intent = understand(utterance := listening.as_meant(utterance, now), now)
        if pieces.is_new(utterance, intent):
            yield intent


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


def _answers(question: Question, heard: list[Utterance], context: Context) -> Iterator[object]:
    """The first is None where the host would have asked to confirm or refused."""
    for intent in intents(heard, context):
        if isinstance(intent, Answer) and not intent.woken:
            yield question.plain(intent.value) if intent.sureness > Sureness.DOUBTFUL else None


def _command(request: Request) -> str:
    return ATTENTION if request.command in UNCLEAR else request.command
