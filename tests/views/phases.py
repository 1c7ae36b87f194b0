"""Every phase of both games as events, for an ordinary table and for the most crowded one."""

from dataclasses import replace

from facilitator.games.grumpy.tableau import CARDS
from facilitator.games.improv.tableau import DOLLARS, WRENCH_ICON
from facilitator.room.protocol import Tapped
from facilitator.understanding.intents import Answer, Request, Sureness
from facilitator.views.events import (
    Award,
    Button,
    Card,
    Checklist,
    Clock,
    Heard,
    Item,
    Level,
    Prompt,
    Said,
    Seat,
    Standing,
    Tableau,
    Tag,
)

COMMANDS = (
    Button("Undo", Request("undo"), "the end of Bartholomew's pitch"),
    Button("Pause", Request("pause")),
)
FOUR = ("Ann", "Ben", "Cy", "Di")
EIGHT = ("Maximiliana-Josephine", "Bartholomew", "Grandpa Wolfgang", "Zoë", "Oluwadamilare", "Jo", "Siobhán", "Li")


def tapped(value, prompt):
    return Tapped(Answer(value, sureness=Sureness.TAPPED, woken=True), prompt, label=value)


def buttons(*labels):
    return tuple(Button(label, Answer(label)) for label in labels)


def phases(names):
    def card(text):
        return text if len(names) < 8 else f"{text} " + "And then it goes on, at far greater length than it needs. " * 4

    def seats(scores, **more):
        return tuple(Seat(name, score, **more) for name, score in zip(names, scores, strict=False))

    def moment(tableau, said, question="", answers=(), clock=(0, 0, False), free=False):
        calls = buttons("Monkey wrench", "Call out") if tableau.floor and not question else ()
        menu = (Button("The game", choices=buttons("Quit")),)
        prompt = Prompt(abs(hash(said)), question, buttons(*answers), COMMANDS, free, calls, menu)
        return [tableau, prompt, Clock(*clock), Said(said), Heard(card("so I hid it in the canoe")), Level(-30, True)]

    texts = (
        "People who stop dead at the top of the escalator.",
        "A self-checkout that calls for help because you brought your own bag.",
        "Stickers on fruit.",
    )
    statements = tuple(Card(card(text), letter) for letter, text in zip("ABC", texts, strict=True))
    voted = (
        replace(statements[0], backers=names[:1]),
        replace(statements[1], backers=names[1:], won=True),
        statements[2],
    )
    grumpy = Tableau("Grumpy Old Men", 3, 8, "", seats([2, 1, 0, 2] * 2), CARDS, cards=statements)
    stacks = seats([450, 1250, 0, 100] * 2, counter=Tag("Wrenches left", "4", "twist", WRENCH_ICON))
    improv = Tableau("Improv", 2, 5, "Identity Crisis", stacks, DOLLARS)
    hand = ("canoe", "trombone", "lighthouse", "pickle", "wheelbarrow")
    nouns = Checklist("Nouns", tuple(Item(text, said=index in (0, 3)) for index, text in enumerate(hand)))
    scene = replace(
        improv,
        seats=(*stacks[:2], replace(stacks[2], out=True), *stacks[3:]),
        cue=Card(card("I knew the wedding was in trouble when the goat stood up."), "Lead-in"),
        tags=(Tag("Pot", "$200", "gain"), Tag("Play it", "like a pirate")),
        floor=names[0],
        checklist=nouns,
    )
    wrenched = replace(
        scene,
        tags=(*scene.tags, Tag("Wrench", card("Whisper everything."), "twist", WRENCH_ICON)),
        checklist=replace(nouns, note=f"{names[1]} used 2 of 3 nouns."),
    )
    props = replace(
        scene,
        round=4,
        title="Props",
        cue=Card("a rubber chicken", "The prop"),
        checklist=Checklist(),
        tags=scene.tags[:1],
    )
    bets = tuple(replace(seat, badge=f"Bet ${seat.score:,}") for seat in stacks)
    pitch = replace(improv, round=5, title="Pitch It!", seats=bets, floor=names[1], checklist=nouns)
    history = tuple(
        {name: 500 + 35 * max(after - 1, 0) * ((seat * 5 + after * after) % 7 - 3) for seat, name in enumerate(names)}
        for after in range(6)
    )
    end = replace(
        improv,
        round=5,
        seats=seats(history[-1].values()),
        history=history,
        winners=tuple(name for name in names if history[-1][name] == max(history[-1].values())),
        recap=(card(f"{names[0]} escaped the buzzer by half a second."), f"{names[1]} made the biggest bet: $400."),
        awards=tuple(Award("The Lone Wolf", (name,), "outvoted in five rounds") for name in names[:3]),
        evening=tuple(Standing(name, int(seat < 2), 2) for seat, name in enumerate(names)),
    )
    return {
        "set-up": moment(Tableau(), "Hello! Which game shall we play?", "Which game?", ("Grumpy Old Men", "Improv")),
        "vote": moment(grumpy, "Turn them over.", f"{names[0]}, your vote?", "ABC"),
        "next": moment(replace(grumpy, outcome=card(f"Round 2 went to B, {texts[1]}")), "Ready?", "Ready?", ("Ready",)),
        "token": moment(replace(grumpy, cards=voted), "B takes it.", f"{names[1]}, which token?", "01234567"),
        "wager": moment(improv, card("Round two."), f"{names[0]}, your wager?", ("$10", "$50", "All in"), free=True),
        "scene": moment(scene, f"{names[0]}, go!", "", (f"Pass to {names[1]}",), (42, 60, True)),
        "wrench": moment(wrenched, card("Monkey wrench!"), "Who threw it?", (*names, "Nobody"), (8, 60, False)),
        "paused": moment(replace(props, paused=True), "Paused.", clock=(31, 60, False)),
        "pitch": moment(pitch, "Sell it to us.", "", ("Done",), (55, 60, True)),
        "end": [*moment(end, "What a game."), Prompt(0)],
    }
