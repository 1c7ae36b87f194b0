"""What can be tapped right now. Each button holds the intent that it stands for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from facilitator.host import own_cards, revisions
from facilitator.host.game_host import GameHost
from facilitator.host.host import Host
from facilitator.host.modes import Aside
from facilitator.host.offers import Offer, Place, command, questions
from facilitator.language.phrasing import listed
from facilitator.rules import table
from facilitator.rules.shape import NewCard
from facilitator.understanding.intents import Answer
from facilitator.understanding.name_questions import NicknameQuestion
from facilitator.understanding.questions import Question
from facilitator.views.events import Button, Prompt


def prompt(host: Host) -> Prompt:
    """The performer numbers it."""
    if host.over:
        return Prompt(0)
    offers = [*(_of_any_game(host) if isinstance(host, GameHost) else ()), *host.offers(), *_of_any_host(host)]
    question = host.asked.question if host.asked else None
    return Prompt(
        0,
        text=question.full or question.text if question else "",
        answers=(*(answers(question) if question else ()), *_at(Place.ANSWERS, offers)),
        commands=_at(Place.HEADING, offers),
        free=question is not None and question.typed,
        names=isinstance(question, NicknameQuestion),
        calls=_at(Place.BESIDE, offers),
        menu=tuple(_menu(offers)),
        aside=isinstance(host.asked, Aside),
    )


def answers(question: Question) -> list[Button]:
    own = question.player or ""
    return [
        Button(question.label(each), Answer(question.answer({own: each})), signed=True) for each in question.choices
    ]


def _at(place: Place, offers: Iterable[Offer], under: str = "") -> tuple[Button, ...]:
    return tuple(offer.button for offer in offers if offer.place is place and offer.under == under)


def _menu(offers: Sequence[Offer]) -> Iterator[Button]:
    for place in (Place.CALLS, Place.PLAYERS, Place.GAME, Place.QUESTIONS, Place.VOICE):
        groups = dict.fromkeys(offer.under for offer in offers if offer.place is place and offer.under)
        folded = [Button(group, choices=_at(place, offers, group)) for group in groups]
        if buttons := (*folded, *_at(place, offers)):
            yield Button(place.value, choices=buttons)


def _of_any_host(host: Host) -> Iterator[Offer]:
    if "pause" not in host.effects:
        return  # A box that waits to be called takes no other command.
    yield Offer(Place.HEADING, command("Resume" if host.paused else "Pause"))
    for label in ("Repeat", "Rules", "Help"):
        yield from [Offer(Place.QUESTIONS, command(label))] * (label.lower() in host.effects)
    yield Offer(Place.QUESTIONS, Button("Something else", blank="What would you say?", before=f"{host.wake},"))
    for label in ("Louder", "Quieter", "Faster", "Slower"):
        yield Offer(Place.VOICE, command(label))
    yield Offer(Place.GAME, command("Use phones", "phones"))
    yield from own_cards.offers(host)
    yield from questions(command("Who won last time?", "last winner"), command("The league", "league"))
    yield Offer(Place.GAME, command("Keep that", detail="the last half minute, as a clip"))
    yield Offer(Place.GAME, command("Delete the last clip", "delete clip"))
    yield Offer(Place.GAME, command("Save and quit" if host.saved else "Quit", "quit"))


def _of_any_game(host: GameHost[Any]) -> Iterator[Offer]:
    if what := own_cards.undoing(host) or revisions.undoing(host):
        yield Offer(Place.HEADING, command("Undo", detail=what))
    yield Offer(Place.QUESTIONS, command("Score"))
    yield from questions(command("Whose turn is it?", "turn"), command("Which round is it?", "round"))
    if found := revisions.redoing(host):
        yield Offer(Place.GAME, command("Redo", detail=listed(undone.what for undone in reversed(found))))
    labels = [card.label for card in host.tableau().cards if host.allows(NewCard(card.label))]
    for label in labels:
        yield Offer(Place.GAME, command(f"Replace {label}", "new card", cards=(label,)), "New card")
    if not labels and host.allows(NewCard()):
        yield Offer(Place.GAME, command("New card"))
    yield from _seating(host)
    for change, label, name in (
        (table.RoundDropped(), "Skip this round", "skip round"),
        (table.LastRoundCalled(host.state.number), "Make this the last round", "last round"),
        (table.FinishCalled(), "Finish the game", "finish"),
    ):
        if host.allows(change):
            yield Offer(Place.GAME, command(label, name), "Cut it short")
    if host.allows(table.RoundReplayed(number := host.state.last_played)):
        yield Offer(Place.GAME, command(f"Play round {number} again", "replay round", number=number))
    if host.script.teach:
        yield Offer(Place.GAME, command("No more lessons", "no lessons"))


def _seating(host: GameHost[Any]) -> Iterator[Offer]:
    for player in host.names:
        if host.allows(table.Left(player)):
            yield Offer(Place.PLAYERS, command("Sit out", "leave", player=player), player)
        if host.allows(table.Returned(player)):
            yield Offer(Place.PLAYERS, command("Come back", "back", player=player), player)
        rename, say = (
            command("Change name", "rename", player=player),
            command("How it sounds", "pronounce", player=player),
        )
        yield Offer(Place.PLAYERS, replace(rename, blank=f"What is {player}'s new name?"), player)
        yield Offer(Place.PLAYERS, replace(say, blank=f"Spell {player} as it sounds"), player)
    for player in host.names if len(host.names) < host.state.plan.most else ():
        seat = command(f"Seated after {player}", "join", after=player)
        yield Offer(Place.PLAYERS, replace(seat, blank="What is the newcomer's name?"), "Add a player")
