"""What can be tapped right now. A tap only says words, so it is heard, saved and replayed as a typed line is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from facilitator.host.game_host import GameHost
from facilitator.host.host import Host
from facilitator.host.offers import Offer, Place, called, command, questions
from facilitator.rules import table
from facilitator.rules.shape import NewCard
from facilitator.views.events import BLANK, Button, Prompt


def prompt(host: Host) -> Prompt:
    """The performer numbers it."""
    if host.over:
        return Prompt(0)
    offers = [*(_of_any_game(host) if isinstance(host, GameHost) else ()), *host.offers(), *_of_any_host(host)]
    asked = host.talk.open
    question = asked.question if asked and (asked.aside or not host.paused) else None
    return Prompt(
        0,
        text=question.full or question.text if question else "",
        answers=(*(question.buttons if question else ()), *_at(Place.ANSWERS, offers)),
        commands=_at(Place.HEADING, offers),
        free=question is not None and question.typed,
        calls=_at(Place.BESIDE, offers),
        menu=tuple(_menu(offers)),
    )


def _at(place: Place, offers: Iterable[Offer], under: str = "") -> tuple[Button, ...]:
    return tuple(offer.button for offer in offers if offer.place is place and offer.under == under)


def _menu(offers: Sequence[Offer]) -> Iterator[Button]:
    for place in (Place.CALLS, Place.PLAYERS, Place.GAME, Place.QUESTIONS, Place.VOICE):
        groups = dict.fromkeys(offer.under for offer in offers if offer.place is place and offer.under)
        folded = [Button(group, "", choices=_at(place, offers, group)) for group in groups]
        if buttons := (*folded, *_at(place, offers)):
            yield Button(place.value, "", choices=buttons)


def _of_any_host(host: Host) -> Iterator[Offer]:
    button = partial(command, host.wake)
    if not any(each.name == "pause" for each in host.commands):
        return  # A box that waits to be called takes no other command.
    if what := host.undoing:
        yield Offer(Place.HEADING, button("Undo", detail=what))
    yield Offer(Place.HEADING, button("Resume" if host.paused else "Pause"))
    for label in ("Repeat", "Rules", "Help"):
        yield Offer(Place.QUESTIONS, button(label))
    yield Offer(Place.QUESTIONS, replace(button("Something else", BLANK), blank="What would you say?"))
    for label in ("Louder", "Quieter", "Faster", "Slower"):
        yield Offer(Place.VOICE, button(label))
    yield Offer(Place.GAME, button("Keep that", detail="the last half minute, as a clip"))
    yield Offer(Place.GAME, button("Save and quit" if host.saved else "Quit", "quit"))


def _of_any_game(host: GameHost[Any]) -> Iterator[Offer]:
    button = partial(command, host.wake)
    yield Offer(Place.QUESTIONS, button("Score"))
    yield from questions(host.wake, "Whose turn is it?", "Which round is it?")
    if host.clock().total:
        yield from questions(host.wake, "How much time is left?")
    if what := host.revisions.redoing:
        yield Offer(Place.GAME, button("Redo", detail=what))
    letters = [card.label for card in host.tableau().cards if host.allows(NewCard(card.label))]
    for letter in letters:
        yield Offer(Place.GAME, button(f"Replace {letter}", f"new card {letter}"), "New card")
    if not letters and host.allows(NewCard()):
        yield Offer(Place.GAME, button("New card"))
    yield from _seating(host)
    yield from _endings(host)
    if host.script.teach:
        yield Offer(Place.GAME, button("No more lessons"))


def _seating(host: GameHost[Any]) -> Iterator[Offer]:
    button, players = partial(command, host.wake), host.names
    for player in players:
        name = called(player, players)
        if host.allows(table.Left(player)):
            yield Offer(Place.PLAYERS, button("Sit out", f"{name} is leaving"), player)
        if host.allows(table.Returned(player)):
            yield Offer(Place.PLAYERS, button("Come back", f"{name} is back"), player)
        rename = button("Change name", f"change {name}'s name to {BLANK}")
        yield Offer(Place.PLAYERS, replace(rename, blank=f"What is {player}'s new name?"), player)
    for player in players if len(players) < host.state.plan.most else ():
        seat = button(f"Seated after {player}", f"{BLANK} is joining after {called(player, players)}")
        yield Offer(Place.PLAYERS, replace(seat, blank="What is the newcomer's name?"), "Add a player")


def _endings(host: GameHost[Any]) -> Iterator[Offer]:
    for change, words in (
        (table.RoundDropped(), "Skip this round"),
        (table.LastRoundCalled(host.state.number), "Make this the last round"),
        (table.FinishCalled(), "Finish the game"),
    ):
        if host.allows(change):
            yield Offer(Place.GAME, command(host.wake, words), "Cut it short")
