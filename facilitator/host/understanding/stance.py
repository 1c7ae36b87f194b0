"""Whether a word that would be a legal answer is asserted, denied, supposed or asked about."""

import re
from collections.abc import Sequence

from facilitator.host.understanding.mentions import Frame, Mention, Stance
from facilitator.host.understanding.surroundings import APPROVAL, PICKING, Surroundings, strays, without_determiners
from facilitator.language import grammar
from facilitator.language.grammar import Parsed
from facilitator.language.words import CORRECTIONS, lexicon

_CHANGING = lexicon("change switch move swap from")
_BOOKING = _CHANGING | lexicon("make put mark")
_TOLD = re.compile(r"\bi (?:told you|said)(?: it was)?$")
_STOCK_TAILS = (
    "for once|could(?:nt| not) not|(?:would|will|could) you$|would you believe it|i (?:dunno|dont know)"
    "|pretty sure|no pressure"
    "|six of one.*|last but not least|all the way|every (?:single )?time|all day(?: long)?|hands down"
    "|by (?:a (?:country )?mile|miles|far|a long (?:way|shot))"
    "|no (?:question|contest|doubt|brainer|hesitation|problem)|without (?:a )?(?:doubt|question)"
    "|for (?:sure|the win|luck)"
    "|of course|why not|thank you|(?:a|one) hundred percent|100 percent|final answer|this (?:time|round)"
    "|as (?:well|usual|always)"
    "|to be (?:honest|fair|safe)|(?:go|come) on|you know(?! what)|believe it or not"
    "|if you (?:please|must know|dont mind)|it is"
    "|(?:what|screw|sod|to) (?:the (?:hell|heck)|it)|you only live once|yolo|to start(?: with| us off| off)?"
    "|for starters"
    "|cant (?:stand|bear|abide|beat|go wrong with)|on second thoughts?|(?:how|what) about|put (?:me|us) down for"
    "|no more than|all in all|(?:on|for) my part|if you ask me|you know what|in my (?:opinion|book)"
    "|at the end of the day"
)
"""Idioms whose words would otherwise be read as negations, questions or another subject."""
_SUPPOSED = re.compile(
    r"\b(?:(?:i|we|he|she|they) (?:\w+ )?(?:should|could|would|might)(?: have|ve| of)|id have (?!to\b)|shouldve"
    r"|couldve|wouldve|wish"
    r"|if(?! i (?:had|have) to| i must)|unless|nearly|almost|tempted"
    r"|(?:was|were) (?:going to|gonna|about to|thinking)|wanted"
    r"|thought(?!s)|considered|hoping|hoped|hope|although|though|whereas|meant to|want to say|usually|saving|kept"
    r"|bet (?:you|he|she|they|N)|knew)\b"
)
_ELSEWHEN = re.compile(
    r"\b(?:last (?:time|round|week|night|year|game|month)|next (?:time|round|week|year)|yesterday|tomorrow|earlier"
    r"|later"
    r"|ago|once|this morning|the other day|oclock)\b"
)
_EXCLUDING = re.compile(r"\b(?:than|instead of|anything but|except|apart from|forget)$")
_RECORDED = re.compile(r"\byou(?:ve| have)? (?:got|had|have|put|wrote|said|heard|marked|booked)\b")
"""What the host has down, as the start of a complaint."""
_RESTARTS = CORRECTIONS - {"rather", "instead"} | {"and", "so", "then"}


def masked(sentence: Parsed, mentions: Sequence[Mention], people: Sequence[tuple[int, int]] = ()) -> list[str]:
    """The words with X for each that is part of a mention, N for part of a name, and a filler for stock phrases."""
    words = list(sentence.words)
    for start, end, _ in sentence.find(_STOCK_TAILS):
        words[start:end] = ["anyway"] * (end - start)
    for mark, spans in (("N", people), ("X", [(mention.start, mention.end) for mention in mentions])):
        for start, end in spans:
            words[start:end] = [mark] * (end - start)
    return words


def outside_stock_phrases(sentence: Parsed, mentions: Sequence[Mention]) -> list[Mention]:
    """So that "a hundred percent" holds no amount."""
    stock = [(start, end) for start, end, _ in sentence.find(_STOCK_TAILS)]
    return [m for m in mentions if not any(a <= m.start and m.end <= b and b - a > m.end - m.start for a, b in stock)]


def judge(sentence: Parsed, words: Sequence[str], mention: Mention, frame: Frame) -> Stance:
    """`words` are the masked ones."""
    clause = sentence.clause_at(mention.start)
    before, after = (
        list(words[clause.start : mention.start]),
        list(words[mention.end : sentence.clause_at(mention.end - 1).end]),
    )
    if before[:1] in (["who"], ["whos"]) and "N" in words[max(clause.start - 1, 0) : clause.start]:
        before = before[1:]  # "Except Di, who has B."
    whole = " ".join([*before, "X", *after])
    if grammar.is_question(whole.split(), clause.question_mark):
        asked = grammar.opening(before)
        if not grammar.proposes(asked) or (asked[1] not in ("i", "we") and not _BOOKING & set(asked)):
            # "Is fifty all right?"
            return (
                Stance.DOUBTFUL if len(before) == 1 and after and set(after) <= APPROVAL | {"alright"} else Stance.IDLE
            )
        before = list(asked[2:])
        if {"hear", "see", "ask"} & set(before):
            return Stance.IDLE
    left = _since_last_restart(before)
    if "its" in left[-2:] and (not frame.counts or "X" in before) and not {"bet", "if", "hope", "thought"} & set(left):
        left = left[left.index("its", -2) :]  # With no commas to go by, "it's" starts afresh.
    right = after[: after.index("X")] if "X" in after else after
    if _SUPPOSED.search(" ".join(left).replace("second thought", "")) or _ELSEWHEN.search(
        " ".join([*left, *right[:4]])
    ):
        return Stance.IDLE
    core = without_determiners(left)
    changed_from = _CHANGING & set(left) and "to" not in left and right[:1] == ["to"] and "X" in after
    if (
        _RECORDED.search(" ".join(left))
        or changed_from
        or (_TOLD.search(" ".join(core)) and _put_right(words[mention.end :]))
    ):
        return Stance.DENIED
    if "saved" in left and "anyway" not in right and "this" not in right and "it" not in right:
        return Stance.IDLE
    if "if" in right[:1] and strays(right, frame):
        return Stance.IDLE
    if grammar.NEGATIONS & set(left) or _EXCLUDING.search(" ".join(core)):
        return Stance.DENIED if not strays(core, frame) else Stance.IDLE
    determiner = left[len(core)] if len(core) < len(left) else ""
    stance = Surroundings(mention, frame, core, determiner, "".join(left[-1:]), right, after[len(right) :]).stance()
    torn = {"either", "between", "or"} & {*before[-6:], *right[:1]} and not (
        set(left) & PICKING or _RESTARTS - {"and", "so", "then"} & set(words)
    )
    echoed = clause.question_mark and not core and "X" in words[clause.end :]
    if stance.value < Stance.DOUBTFUL.value and (torn or echoed):
        return Stance.DOUBTFUL
    return Stance.IDLE if stance == Stance.DOUBTFUL and mention.everyday and frame.counts else stance


def _put_right(following: Sequence[str]) -> bool:
    """Whether another answer follows that is not itself denied: "I said five, but it's a four"."""
    return "X" in following and "not" not in following[: following.index("X")]


def _since_last_restart(before: list[str]) -> list[str]:
    """What governs a mention begins after an earlier one, and after "no" or "and so"."""
    if "X" in before:
        before = before[len(before) - before[::-1].index("X") :]
        fresh = [at for at, word in enumerate(before) if word in _RESTARTS]
        return before[fresh[-1] + 1 :] if fresh else before
    fresh = [at for at, word in enumerate(before) if word in ("so", "wrong") and before[at + 1 : at + 2] != ["much"]]
    return before[fresh[-1] + 1 :] if fresh else before
