"""Yes, no and ready."""

import re

from facilitator.language import grammar
from facilitator.language.general import GENERAL
from facilitator.language.grammar import Parsed
from facilitator.language.words import CARRIERS, Reading, lexicon, whole_words
from facilitator.understanding.surroundings import CHOOSING

CARRY_ON = "keep playing|keep going|play on|carry on|continue|resume|go on"
STOP = "quit|stop|stop playing|stop the game|were done|thats enough|call it a night"
"""Each is yes to some questions and no to others."""

_YES = lexicon(
    """yes yeah yea yeh yep yup ya aye correct certain positive absolutely definitely indeed exactly confirm confirmed
    affirmative agreed course mhm mmhmm certainly totally perfect bingo precisely true"""
)
_NO = lexicon("no nope nah naw not dont doesnt didnt isnt wasnt wrong incorrect negative never cancel misheard")
_WEAK = lexicon("right alright ok okay sure fine good great")
"""These also start any sentence, so they count only where nothing stronger is said."""
_ANY_QUESTION = {
    "yes": whole_words("""
        (lets )?do it|go ahead|go for it|go on then|^please( do)?$|why not
        ^it (is|does|was)$|^(i|we) (did|am|are|do)$|(i|we) (think|guess|suppose) so
        thats (it|the one|what i said)|spot on|you (got it|bet|heard (me|right))|got it
        uh huh|no problem|no doubt
    """),
    "no": whole_words("uh uh|no way|hold (on|it)|hang on|(id|wed) rather not|forget it|never mind"),
}
_AROUND_YES = grammar.FUNCTION_WORDS | CARRIERS | lexicon("call mind heard sounds")

_AGREEING = lexicon("yes yeah yep yup aye good")
_READY = _AGREEING | lexicon("ready set done go start begin finished sorted locked voted decided proceed")
_THE_TABLE = "(we|were|weve|everyones?|everybodys?|all( of us)?)"
_READY_IDIOMS = whole_words(rf"""
    lets (do (it|this)|roll|rock|play|dance|crack on|get (on with it|going|started|cracking))
    lets (see|hear|have|find out) (them|em|it|what|who|the (first|opening|lead|votes|results?|cards))( \w+)*
    show on the road|start the clock
    bring it( on)?|fire away|ask away|you can ask( us)?
    hit (me|us|it)|take it away|go for it|over to you|waiting (on|for) you
    (carry|crack|roll|move|go) on(?! to)|(off|away|here) we go|continue|onwards?|^next$
    (cards?|got one|votes?|tokens|chips|bets|moneys?|mines?|last one|{_THE_TABLE}) (\w+ )?(in|down|on the table)
    paid up|(cards|votes|decisions|choices)( are| have been)? (made|laid|cast)
    {_THE_TABLE}( (all|have|has|are|is))*
    & (there|present( and correct)?|\w+ed (up|in)$|picked|chosen|paid)
    {_THE_TABLE}( (all|have|has))* made (up )?(our|their) (minds?|choices?)( up)?
    (show|game) ?time|game on|(born|locked and|raring to|good to) (ready|loaded|go)|as (ill|well) ever be
    when(ever)? you(re| are| like)( ready)?|(thats|that is) (everyone|everybody|all (\w+ )?of us|us|the lot)
    ^(sure|(i |we )?think so)$
    (flip|flipped|turn|turned|reveal) (them|em)( over)?|reveal
""")
_NOT_YET = grammar.NEGATIONS | lexicon(
    "no nearly almost getting wait waiting hang hold still yet sec second minute moment before until if"
)
_AROUND_READY = _READY | (grammar.FUNCTION_WORDS - grammar.ADDRESSEE - grammar.WH_WORDS) | lexicon(
    """everyone everyones everybody everybodys play steady roll rumble looks seems face table last when three four
    five six seven eight end side ages paid card cards vote votes token tokens chips turned picked chosen made minds
    choices"""
)  # fmt: skip


def is_ready(sentence: Parsed) -> bool:
    said = False
    for clause in sentence.clauses:
        words = _READY_IDIOMS.sub("ready", " ".join(sentence.of(clause))).split()
        if _NOT_YET & set(words) or words[:2] in (["get", "ready"], ["be", "ready"]):
            said = False
        elif _READY & set(words) and not grammar.is_question(words, clause.question_mark):
            said |= _says_ready(set(words)) and not _opens_other_talk(sentence, clause)
    return said


def _says_ready(words: set[str]) -> bool:
    # "That's good" and "it's done" may be about anything.
    vague = {"it", "its", "that", "thats", "this", "very"} & words and not {"ready", "all", "were"} & words
    plain = {"ready", "start", "begin"} & words or ({"were", "weve"} & words and not words & _READY <= _AGREEING)
    allowed = GENERAL | CHOOSING | {"answers"} if plain else frozenset()
    return not vague and words - ({"you"} if "can" in words else set()) <= _AROUND_READY | allowed


def _opens_other_talk(sentence: Parsed, clause: grammar.Clause) -> bool:
    """As in "yeah, two sugars" and "go on, have the last sausage"."""
    own, rest = set(sentence.of(clause)), {*sentence.words[: clause.start], *sentence.words[clause.end :]}
    if own <= {"go", "on", "then", "come", "carry"}:
        return not rest <= _AROUND_READY | GENERAL
    agrees = own & _READY and own & _READY <= _AGREEING and not {"we", "were", "im", "all", "to"} & own
    return bool(agrees) and not rest <= _AROUND_READY


def yes_or_no(sentence: Parsed, agree: str, decline: str) -> Reading[bool] | None:
    """The last clause that says one or the other, so that a reason may follow."""
    own = {
        phrase: word for word, phrases in (("yes", agree), ("no", decline)) for phrase in phrases.split("|") if phrase
    }
    verdicts, weak = list[bool](), False
    for clause in sentence.clauses:
        text = " ".join(sentence.of(clause))
        for phrase in sorted(own, key=len, reverse=True):
            text = re.sub(rf"\b{phrase}\b", own[phrase], text)
        for word, idioms in _ANY_QUESTION.items():
            text = idioms.sub(word, text)
        words = text.split()
        if grammar.is_question(words, clause.question_mark) or re.search(r"not sure|no idea|dont know", text):
            continue
        if set(words) <= _YES | _NO | _WEAK | _AROUND_YES:
            denied = [at for at, word in enumerate(words) if word in _NO & grammar.NEGATIONS]
            # Nothing after "not" says yes: "not exactly", "don't stop".
            told = [word in _YES for word in words[: denied[0] + 1 if denied else None] if word in _YES | _NO]
            if denied and words[denied[0] + 1 : denied[0] + 2] in (["no"], ["wrong"], ["mind"]):
                told[-1] = True
            # "Yes, I don't mind" has said its piece.
            verdicts += told if not (verdicts and denied and len(words) > 3) else []
            weak |= words[-1] in _WEAK or (words[0] in ("sure", "fine") and len(words) < 5)
        elif not verdicts and words[0] in ("yes", "yeah", "yep", "nope", "nah") and clause.start == 0:
            verdicts.append(words[0] in _YES)
    return Reading(verdicts[-1]) if verdicts else Reading(True) if weak and len(sentence.words) < 7 else None
