"""The cards that a table adds and retires. They outlast the game, so they are remembered and not saved with it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

from facilitator.host.dealer import Dealer, restacked
from facilitator.host.dialogue import carry_on, digress, tell
from facilitator.host.game_host import GameHost, attempt
from facilitator.host.host import Effect, H, Host, Next, Proposal, Stakes
from facilitator.host.modes import Aside, Confirming
from facilitator.host.offers import Offer, Place, command
from facilitator.host.outputs import Answered, Output, Remember
from facilitator.host.policy import clarify, obey
from facilitator.language.phrasing import counted, sentence
from facilitator.rules.regulars import LONGEST_CARD, CardChange, OwnCard, with_own
from facilitator.rules.shape import NewCard
from facilitator.understanding.intents import Request, Sureness
from facilitator.understanding.questions import YesNoQuestion
from facilitator.understanding.regulars import WordsQuestion

MOST_READ, MOST_OFFERED = 4, 12


def _add(host: H, request: Request) -> Next[H]:
    """Always read back, since a card's words can be anything and nothing else would show a mishearing."""
    say, text = host.wording, request.name
    if not any(map(str.isalnum, text)):
        return clarify(host, request, "name", WordsQuestion(say.text("ask_card_words")))
    if len(text) > LONGEST_CARD:
        return tell(host, say("card_too_long"))
    suits = (d == request.deck if request.deck else not d.terse or len(text.split()) < 3 for d in host.regulars.decks)
    deck = next(compress(host.regulars.decks, suits))
    text = text if deck.chatty else re.sub(r"(?<!\.)\.$", "", text)  # A recogniser ends everything with one.
    text = text if deck.terse else text[0].upper() + text[1:]
    question = YesNoQuestion(say.text("ask_add_card", text=sentence(text), deck=deck), agree="add it|put it in")
    return digress(host, Confirming(question=question, yes=Request("card agreed", name=text, deck=str(deck))))


def _agreed(host: H, request: Request) -> Next[H]:
    card, held = host.regulars.added(request.deck, request.name), "table cards" in host.terms()[0]
    line = host.wording("card_added_table" if held else "card_added", len(host.regulars.cards), number=card.number)
    return _change(host, card, _noted(host, f"add to the {card.deck}: {card.text}"), line)


def _retire(host: H, request: Request) -> Next[H] | Proposal[H]:
    """The card that is named, or else the last read of those on show. It is replaced if it still can be."""
    say, shown = host.wording, _on_show(host)
    named = [card for card, label in shown.items() if label in request.cards]
    named += [host.regulars.card(request.deck, request.name)] * bool(request.name)
    if not (cards := named or list(shown)[-1:]):
        return tell(host, say("which_to_retire"))
    card, label = cards[0], shown.get(cards[0], "")
    text, retired, noted = sentence(card.text), replace(card, retired=True), _noted(host, f"never again {label}")
    swaps = isinstance(host, GameHost) and (label or [card] == list(shown)[-1:]) and host.allows(NewCard(label))
    line = say("card_retired" if swaps else "card_retired_named", text=text)
    action = _change(host, retired, noted, line, swap=NewCard(label) if swaps else None)
    if not named and len(host.tableau().cards) > 1:  # They were read in one breath, so it may be any of them.
        question = YesNoQuestion(say.text("ask_retire", text=text))
        this = request.but(cards=(label,), sureness=Sureness.AGREED)
        return digress(host, Confirming(question=question, yes=this, no=Request("which to retire")))
    return Proposal(action, Stakes.WEIGHTY, say.text("ask_retire", text=text))


def _remove(host: H, request: Request) -> Next[H] | Proposal[H]:
    """One of the table's own, by default the newest. Any other can only be retired."""
    own = [card for card in host.regulars.cards if card.number and request.name in ("", card.text)]
    if not own or (request.cards and not request.name):
        return _retire(host, request) if request.name or request.cards else tell(host, host.wording("none_added"))
    say, text = host.wording, sentence(own[-1].text)
    removing = _change(host, OwnCard(own[-1].deck, own[-1].text), say("card_removed", text=text))
    return Proposal(removing, Stakes.WEIGHTY, say.text("ask_remove", text=text))


def _restore(host: H, request: Request) -> Next[H] | Proposal[H]:
    say, retired = host.wording, [card for card in host.regulars.cards if card.retired]
    if not retired:
        return tell(host, say("none_retired"))
    card = next((card for card in retired if card.text == request.name), retired[-1])
    restoring = _change(host, replace(card, retired=False), say("card_restored", text=sentence(card.text)))
    return Proposal(restoring, Stakes.WEIGHTY, say.text("ask_restore", text=sentence(card.text)))


def _list(host: H, _: Request) -> Next[H]:
    say = host.wording
    for key, retired in (("cards_added", False), ("cards_retired", True)):
        if texts := [sentence(card.text) for card in host.regulars.cards if card.retired == retired]:
            cards = counted(len(texts), "card")
            cards = say.text("cards_latest", cards=cards) if texts[MOST_READ:] else cards
            yield replace(say(key, cards=cards, texts=" ".join(texts[-MOST_READ:])), interruptible=True)
    yield from [] if host.regulars.cards else [say("none_added"), say("none_retired")]
    return (yield from carry_on(host))


def undoing(host: Host) -> str:
    """The change to the cards that an undo would take back, if no answer has come since."""
    last = host.regulars.changes[-1:]
    fresh = last and last[0].moment == _moment(host) and not isinstance(host.mode, Aside)
    return host.wording.text("what_own_card", deck=last[0].before.deck) if fresh else ""


def undo_first(undo: Effect) -> Effect:
    def effect(host: H, request: Request) -> Next[H] | Proposal[H]:
        if not (what := undoing(host)) or request.player or (request.number or 1) > 1:
            return undo(host, request)
        return Proposal(_undo(host, what), Stakes.MOVE, host.wording.text("ask_undo", what=what))

    return effect


def _undo(host: H, what: str) -> Next[H]:
    *earlier, last = host.regulars.changes
    host = yield from _amend(replace(host, regulars=replace(host.regulars, changes=tuple(earlier))), last.before)
    undone = tell(host, _noted(host, "undo"), host.wording("undone", what=what))
    return (yield from obey(host, Request("undo", sureness=Sureness.AGREED)) if last.swapped else undone)


def _change(host: H, card: OwnCard, *outputs: Output, swap: NewCard | None = None) -> Next[H]:
    before = host.regulars.card(card.deck, card.text)
    host = yield from _amend(host, card)
    yield from outputs
    host = yield from attempt(host, swap) if swap and isinstance(host, GameHost) else carry_on(host)
    changes = (*host.regulars.changes, CardChange(before, _moment(host), swapped=bool(swap)))
    return replace(host, regulars=replace(host.regulars, changes=changes))


def _amend(host: H, card: OwnCard) -> Next[H]:
    """A new card goes on top of those still to be dealt. What has been dealt keeps its place, for an undo."""
    yield Remember(card)
    regulars, before = host.regulars, host.regulars.card(card.deck, card.text)
    cards = (*(each for each in regulars.cards if each.key != card.key), *[card] * bool(card.number or card.retired))
    host = replace(host, regulars=replace(regulars, cards=cards))
    if not (isinstance(host, GameHost) and (card.number or before.number)):
        return host
    decks, deck = host.script.dealer.decks, regulars.decks[regulars.decks.index(card.deck)]
    pile = [each for each in decks[deck] if each.text.casefold() != card.text.casefold()]
    top = with_own(deck, pile, [] if card.retired else [card])[len(pile) :]
    dealer = Dealer(restacked({**decks, deck: (*top, *pile) or decks[deck]}, host.ledger))
    return replace(host, script=replace(host.script, dealer=dealer))


def _moment(host: Host) -> object:
    return host.ledger.answers if isinstance(host, GameHost) else host.due()


def _noted(host: Host, words: str) -> Answered:
    return Answered(due.fields if (due := host.due()) else {}, f"{host.wake} {words}")


def _on_show(host: Host) -> dict[OwnCard, str]:
    """The last read comes last, and any that lie side by side have their labels."""
    tableau, played = host.tableau(), host.state.played if isinstance(host, GameHost) else ()
    labels = {each.text: "" for each in (tableau.cue, *tableau.tags) if each} | {c.text: c.label for c in tableau.cards}
    return {host.regulars.card(str(deck), card.text): labels[card.text] for deck, card in played if card.text in labels}


def offers(host: Host) -> Iterator[Offer]:
    buttons = [command(f"Add to the {deck}", "add card", deck=str(deck)) for deck in host.regulars.decks]
    buttons = [replace(button, blank="What should the card say?") for button in buttons]
    cards = [("Never again", "never again", card) for card in _on_show(host) if not card.retired]
    for card in host.regulars.cards[: -MOST_OFFERED - 1 : -1]:
        cards.append(("Bring back", "restore card", card) if card.retired else ("Take out", "remove card", card))
    buttons += (command(f"{label}: {card.text}", name, name=card.text, deck=card.deck) for label, name, card in cards)
    return (Offer(Place.GAME, button, "Our own cards") for button in buttons)


EFFECTS: dict[str, Effect] = {
    "add card": _add,
    "card agreed": _agreed,
    "never again": _retire,
    "which to retire": lambda host, _: tell(host, host.wording("which_to_retire")),
    "remove card": _remove,
    "restore card": _restore,
    "list cards": _list,
}
