"""Whether a word that would be a legal answer is asserted, denied, supposed or asked about."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from facilitator.language import grammar
from facilitator.language.grammar import Parsed
from facilitator.language.words import CORRECTIONS, any_of, lexicon, whole_words
from facilitator.understanding.amending import amending
from facilitator.understanding.mentions import Frame, Mention, Stance
from facilitator.understanding.surroundings import (
    APPROVAL,
    CHOOSING,
    PICKING,
    SIGNS_OF_THE_WORLD,
    Surroundings,
    strays,
    without_determiners,
)

_CHANGING = lexicon("change switch move swap from")
_BOOKING = _CHANGING | lexicon("make put mark")
_SUBJECTS = lexicon("i im ill id it its")
_SOUNDING_OUT = whole_words("(how )?(does|do|would) (an? )?X (sound|grab you|suit|work|do)( .*)?")
_TOLD = re.compile(r"\bi (?:told you|said)(?: it was)?$")
_STOCK_TAILS = any_of(r"""
    no (question|contest|doubt|brainer|hesitation|problem|pressure)|without (a )?(doubt|question)|no more than
    could(nt| not) not
    (you )?(just )?cant (stand|bear|abide|beat|top|go wrong with)|why not
    last but not least|i (dunno|dont know)
    (theres |there is )?nothing( is|s)? (worse|more \w+) than|nothing (beats|(\w+ ){1,3}like)
    (would|will|could) you$|would you believe( it)?|believe it or not|you know( what)?(?! what)|thank you
    if you (please|must know|dont mind|ask me)|in my (opinion|book)|(on|for) my part|to be (honest|fair|safe)
    all the way|every (single )?time|all day( long)?|hands down|by (a (country )?mile|miles|far|a long (way|shot))
    pretty sure|for (sure|once|the win|luck|starters)|of course|(a|one) hundred percent|100 percent|final answer
    this (time|round)|as (well|usual|always)|all in all|at the end of the day|to start( with| us off| off)?
    (go|come) on|it is|(what|screw|sod|to) (the (hell|heck)|it)|you only live once|yolo|six of one.*
    (i )?beg your pardon|on second thoughts?|(how|what) about|(?<=put me )down for|put us down for|itll cost you( all)?
""")
"""Idioms whose words would otherwise be read as negations, questions or another subject."""
_SUPPOSED = whole_words(r"""
    (i|we|he|she|they) (\w+ )?(should|could|would|might)( have|ve| of)|id have (?!to\b)
    (?<!that )(?<!it )shouldve|couldve|wouldve
    if(?! i (had|have) to| i must)|unless|although|though|whereas
    nearly|almost|tempted|(was|were) (going to|gonna|about to|thinking)|considered|meant to(?! say| be)|want to say
    wish|hoping|hoped|hope|thought|knew|bet (you|he|she|they|N)
    usually|saving|kept|will have \w+(ed|ne|en)
""")
_ELSEWHEN = whole_words("""
    last (time|round|week|night|year|game|month)|next (time|round|week|year)
    yesterday|tomorrow|earlier|later|ago|once|this morning|the other day|oclock
""")
_EXCLUDING = whole_words("(than|beats|instead of|anything but|except|apart from|forget)$")
_RESTATED = whole_words(r"(is|was|should be|should have been|shouldve been)( actually| really| meant to be)?( an?)? X")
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


def judge_all(sentence: Parsed, words: Sequence[str], mentions: Sequence[Mention], frame: Frame) -> list[Stance]:
    """`words` are the masked ones. In "the kids are five and seven", the seven is whatever the five is."""
    stances: list[Stance] = []
    for before, mention in zip([None, *mentions], mentions, strict=False):
        gap = words[before.end : mention.start] if before else ()
        listed = before and gap[:1] == ["and"] and set(gap) <= frame.words | {"and", "a", "an"}
        idle = (
            listed and stances[-1] == Stance.IDLE and sentence.clause_at(mention.start).start < mention.start - len(gap)
        )
        stances.append(Stance.IDLE if idle else _judge(sentence, words, mention, frame))
    return stances


def _judge(sentence: Parsed, words: Sequence[str], mention: Mention, frame: Frame) -> Stance:
    clause = sentence.clause_at(mention.start)
    before, after = (
        list(words[clause.start : mention.start]),
        list(words[mention.end : sentence.clause_at(mention.end - 1).end]),
    )
    for at, word in enumerate(before):
        if word in ("who", "whos") and "N" in words[: clause.start + at][-1:]:
            before[at] = "shes"  # "Except Di, who's got B."
    whole = " ".join([*before, "X", *after])
    if _SOUNDING_OUT.fullmatch(whole):
        return Stance.ASSERTED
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
    beyond = after[len(right) :]
    if _SUPPOSED.search(" ".join(left).replace("second thought", "")) or _ELSEWHEN.search(
        " ".join([*left, *right[:4]])
    ):
        return Stance.IDLE
    if "wanted" in left and ("to" in left or not ("we" in left or amending(words[: mention.start + 1]))):
        return Stance.IDLE
    left, own = _own_clause(left, right, mention, frame)
    beyond, right = (beyond if own == right else []), own
    core = without_determiners(left)
    changed_from = _CHANGING & set(left) and "to" not in left and right[:1] == ["to"] and "X" in after
    if (
        _RECORDED.search(" ".join(left))
        or changed_from
        or (left[-1:] == ["N"] and _RESTATED.match(" ".join(after)))
        or (_TOLD.search(" ".join(core)) and _put_right(words[mention.end :]))
    ):
        return Stance.DENIED
    if "saved" in left and "anyway" not in right and "this" not in right and "it" not in right:
        return Stance.IDLE
    if "if" in right[:1] and strays(right, frame):
        return Stance.IDLE
    if grammar.NEGATIONS & set(left) or _EXCLUDING.search(" ".join(core)):
        return Stance.DENIED if not strays(core, frame) else Stance.IDLE
    if core[-1:] == ["had"] and amending(words[: mention.start]):
        frame = replace(frame, held=True)  # "Hang on, Cy had fifty" is about his answer, whatever he holds.
    determiner = left[len(core)] if len(core) < len(left) else ""
    stance = Surroundings(mention, frame, core, determiner, "".join(left[-1:]), right, beyond).stance()
    torn = {"either", "between", "or"} & {*before[-6:], *right[:1]} and not (
        set(left) & PICKING or _RESTARTS - {"and", "so", "then"} & set(words)
    )
    echoed = clause.question_mark and not core and "X" in words[clause.end :]
    if stance.value < Stance.DOUBTFUL.value and (torn or echoed):
        return Stance.DOUBTFUL
    if stance == Stance.IDLE and _unexplained(words, mention, frame):
        stance = Stance.DOUBTFUL
    return Stance.IDLE if stance == Stance.DOUBTFUL and mention.everyday and frame.counts else stance


def _unexplained(words: Sequence[str], mention: Mention, frame: Frame) -> bool:
    """Whether nothing at all shows what else the talk is about. Silence would then be a guess too."""
    odd, alone = strays(words, frame), words.count("X") == mention.end - mention.start
    if not (alone and 0 < len(odd) <= 2) or (SIGNS_OF_THE_WORLD | grammar.ADDRESSEE | frame.foreign) & set(words):
        return False
    placed = any(grammar.PREPOSITIONS & set(words[max(at - 2, 0) : at]) for at in odd)
    counted = mention.end in odd and (mention.end + 1 < len(words) or frame.counts or not frame.choosing)
    described = mention.start - 1 in odd or grammar.COPULAS & set(words[mention.end : mention.end + 2])
    errand = set(grammar.opening(words)[:1]) & grammar.ERRANDS
    return not (placed or counted or described or errand or any(words[at].endswith("ed") for at in odd))


def _own_clause(left: list[str], right: list[str], mention: Mention, frame: Frame) -> tuple[list[str], list[str]]:
    """Less a scene-setter ("as a parent it has to be") and an afterthought ("and wish me luck") with no comma."""
    subjects = [at for at, word in enumerate(left) if word in _SUBJECTS]
    if subjects and left[0] in ("as", "for", "after", "with", "being") and not strays(left[subjects[-1] :], frame):
        left = left[subjects[-1] :]
    right = list(takewhile(lambda word: word not in ("except", "apart"), right))
    tail = next((at for at, word in enumerate(right) if word in _SUBJECTS | {"and", "he", "she", "you"}), None)
    answers = (frame.words | frame.choosing | CHOOSING | {"anyway"}) & set(left) or (mention.marked and frame.counts)
    if tail is None or strays(left, frame):
        return left, right
    if answers or (not tail and right[0] in ("it", "he", "she") and "its" in left):
        right = right[: tail + (right[tail] == "and")]
    return left, right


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
