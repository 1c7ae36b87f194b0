"""Words that change an earlier answer: "hang on, Ann had C"."""

from collections.abc import Sequence
from dataclasses import replace

from facilitator.hearing.observations import PLAUSIBLE, Utterance
from facilitator.language import grammar
from facilitator.language.amounts import NUMERAL, amount_at
from facilitator.language.words import CORRECTIONS, any_of, whole_words
from facilitator.understanding.amending import Amends, amending
from facilitator.understanding.claims import Claims
from facilitator.understanding.context import Context, PastAnswer
from facilitator.understanding.intents import Change, Correction, sure_if
from facilitator.understanding.outline import PLAYER, outline
from facilitator.understanding.owners import UNSAID
from facilitator.understanding.questions import LONGEST_REPLY, Question, SpottedQuestion

_ROUND = any_of(rf"""
    ((in|for|from|on) )?(the )?((?P<last>last|previous) (round|time)|this (round|time))
    ((in|for|from|on) )?round (?P<number>{NUMERAL})(?! hundred)
""")
_OF_RECORD = whole_words("had|voted|picked|chose|said|went|meant|put|bet|(mine|vote|it|that|answer|token) was")
"""What was done, as against what someone thinks or is about to do."""


def read_correction(utterance: Utterance, context: Context, *, woken: bool) -> Correction | None:
    if not utterance.finished or utterance.confidence < PLAUSIBLE or len(utterance.words) > LONGEST_REPLY:
        return None
    text, round = _without_round(utterance.text, context.round)
    past = [given for given in context.past if round in (None, given.round)]
    due, speaker = context.due, utterance.speaker
    for kind in dict.fromkeys(given.question.kind for given in past):
        alike = [given for given in past if given.question.kind == kind]
        same = isinstance(due, SpottedQuestion) and due.kind == kind and round in (None, due.round or context.round)
        open_too = due if same and isinstance(due, SpottedQuestion) else None
        claims = (open_too or _as_answered(alike[0])).claims(text, speaker)
        if not claims:
            continue
        if round is not None and not open_too:
            claims = replace(claims, amends=Amends.YES)
        # The same words may answer the open question.
        elif due and not open_too and claims.amends < Amends.YES and (not claims.sure or _answers(due, text)):
            continue
        # Where nobody is known to have said "in round two I had", it was likeliest whoever is being asked.
        own = speaker or (due.player if due and round is not None and not open_too else None)
        targets = _targets(claims, alike, open_too, own, named=round is not None)
        if not targets:
            continue
        changes = tuple(Change(kind, given.round, owner, value) for owner, (given, value) in targets.items())
        pending = open_too.pending if open_too else ()
        ahead = {owner: value for owner, value in claims.values.items() if owner in pending and owner not in targets}
        if all(given.values[owner] == value for owner, (given, value) in targets.items()):
            return None if ahead or claims.amends == Amends.NO else Correction(changes)
        signed = woken or claims.amends >= Amends.HALTING
        if round is None and any(given.bygone for given, _ in targets.values()):
            sure = _says_it_corrects(text, context.names, claims, targets, signed=signed)
        else:
            vague = UNSAID in claims.values and claims.amends == Amends.PERHAPS and open_too and not speaker
            nameless = round is not None and UNSAID in claims.values and not speaker
            sure = bool(signed or open_too or speaker in targets) and not (vague or nameless)
        return None if sure is None else Correction(changes, ahead, sureness=sure_if(sure and claims.sure))
    return None


def _answers(question: Question, text: str) -> bool:
    return not question.any_words and question.read(text) is not None


def _without_round(text: str, current: int) -> tuple[str, int | None]:
    """The words less any that name a round, and that round."""
    sentence = grammar.parse(text)
    for start, end, found in sentence.find(_ROUND):
        number = amount_at([found["number"] or ""], 0)
        rest = " ".join(filter(None, sentence.spliced(start, end).written))
        return rest, number[0] if number else current - bool(found["last"])
    return text, None


def _says_it_corrects(
    text: str, names: tuple[str, ...], claims: Claims, targets: dict[str, tuple[PastAnswer, object]], *, signed: bool
) -> bool | None:
    """Once new cards are out, the same words may be about those. False is worth a question, and None is not."""
    words = outline(text, names).words
    if any(given.values[owner] in claims.denied for owner, (given, _) in targets.items()):
        return True
    if _OF_RECORD.search(" ".join(words)):
        return signed
    bare = len([word for word in words if word not in CORRECTIONS | grammar.ASIDES | {PLAYER, "for"}]) == 1
    ordered = amending([word for word in words if word not in ("no", "nope", "nah")]) == Amends.YES
    return False if bare or ordered else None


def _as_answered(past: PastAnswer) -> Question:
    """So that "double it" has something to double."""
    question = past.question
    if isinstance(question, SpottedQuestion):
        return replace(question, earlier={**question.earlier, **past.values})
    return question


def _targets(
    claims: Claims, alike: Sequence[PastAnswer], open_too: SpottedQuestion | None, speaker: str | None, *, named: bool
) -> dict[str, tuple[PastAnswer, object]]:
    """By player, the earlier answer that is meant and its new value. `named` is whether its round was."""
    targets: dict[str, tuple[PastAnswer, object]] = {}
    newest = alike[0].newest or (named and not open_too)
    for owner, value in claims.values.items():
        if owner == UNSAID:
            answered = any(speaker in given.values for given in alike[:8])
            if open_too and speaker == open_too.player:
                continue
            least = Amends.PERHAPS if open_too and not answered else Amends.HALTING
            if newest and not open_too and isinstance(last := alike[0].question, SpottedQuestion) and not last.pending:
                least = Amends.NO  # It stands for the whole table, so anyone may have second thoughts.
            if claims.amends < least or not (newest or (answered and not open_too)):
                continue
            owner = speaker if speaker and answered else list(alike[0].values)[-1]
        elif open_too and owner in open_too.pending:
            # Just after the last token on a card, "wait, Di had a six" is still about that card.
            least = Amends.YES if owner == open_too.player else Amends.HALTING
            if open_too.earlier or not newest or claims.amends < least:
                continue
        if given := next((given for given in alike if owner in given.values), None):
            this_time = not open_too or not open_too.earlier or owner in open_too.earlier
            # Someone with no token on this card can only mean the last that they gave.
            elsewhere = open_too and owner not in open_too.pending and claims.amends >= Amends.HALTING
            targets |= {owner: (given, value)} if this_time or elsewhere else {}
    return targets
