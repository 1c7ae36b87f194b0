"""The words for the commands of any game. A game's own are in its folder."""

from facilitator.language.amounts import NUMERAL, amount_at
from facilitator.language.words import lexicon
from facilitator.understanding import changes
from facilitator.understanding.context import Command, Context, query
from facilitator.understanding.intents import Request, Sureness
from facilitator.understanding.outline import Outline

_ANSWERS = "( (times|steps|answers|moves|things))?"
_NAME = r"\S+( \S+)?"
_TWO = lexicon("twice both couple")


def _how_far(request: Request, said: Outline, context: Context) -> Request:
    """A count, or the player to go back to. In "undo the fifty" the number says which answer, and is no count."""
    request = request if said.find(r"back to @|@ \w+", asserted=False) else request.but(player=None)
    for at, word in enumerate(said.words):
        number = 2 if word in _TWO else (amount_at(said.words, at) or (0, 0))[0]
        before = "".join(said.words[at - 1 : at])
        if not number or (number == 1 and before in ("that", "last", "the")):
            continue
        if word in _TWO or before not in ("the", "that", "my", "a", "@", "round", "of"):
            return request.but(number=number)
        owners = (owner for given in context.past for owner, value in given.values.items() if value == number)
        return request.but(player=owner) if (owner := next(owners, None)) else request.but(sureness=Sureness.DOUBTFUL)
    return request


def _whether_next(request: Request, said: Outline, context: Context) -> Request:
    return request.but(step=int(bool({"next", "after"} & set(said.words))))


COMMANDS = (
    Command(
        "repeat",
        phrases="""
        repeat( that| it| the cards?| the question)?
        (say|read)( that| it)? again|again|come again|one more time|pardon|what was that
        """,
        informs=True,
        asks=True,
        prompted=True,
    ),
    Command(
        "score",
        phrases="""
        ((whats|what is|what are|tell us|tell me|give us|read) )?(the )?(scores?|standings)
        (whos|who is) (winning|ahead)
        """,
        informs=True,
        asks=True,
        prompted=True,
    ),
    Command(
        "undo",
        phrases=f"""
        (undo|take back|go back|back up|rewind)( the)?( last)? {NUMERAL}{_ANSWERS}
        undo( twice)?|take (that|it) back|go back( to @)?|scratch that|thats wrong
        """,
        slots=_how_far,
        documented=f"undo(( the last)? {NUMERAL}| twice)?|go back to @",
        prompted=True,
    ),
    Command(
        "redo",
        phrases=f"redo( the)?( last)?( {NUMERAL})?{_ANSWERS}|put (that|it|them) back( (how|as) it was)?",
        slots=_how_far,
        prompted=True,
    ),
    Command(
        "pause",
        phrases="pause( the game| the clock)?|hold on|hang on|wait|time ?out|stop( the clock)?|take a break",
        prompted=True,
    ),
    Command(
        "resume",
        phrases="""
        (resume|continue|unpause)( the game| playing)?
        (carry|go|play) on|keep going|were back|start the clock
        """,
        prompted=True,
    ),
    Command(
        "rules",
        phrases="((what are|read|explain|tell us|repeat) the )?rules|how (do we play|does this work)|teach us",
        informs=True,
        asks=True,
        prompted=True,
    ),
    Command("help", phrases="help|what can (i|we) say|what now|what do (i|we) do", informs=True, prompted=True),
    Command(
        "time",
        phrases="""
        time( left)?|whats the time
        how (long|much time)( is left| is there| have (i|we) got| do (i|we) have)?( left)?
        """,
        informs=True,
        open_ended=True,
        prompted=True,
    ),
    Command(
        "new card",
        phrases="""
        ((draw|give us|we want) )?(a )?(new|another|different|fresh) (cards?|statement|lead in|prop|wrench)
        &(( for)? [a-z])?
        (replace|swap|skip) ((this|that|the) card|(card )?[a-z])
        """,
        open_ended=True,
        prompted=True,
    ),
    Command("quit", phrases="(quit|exit)( the game)?|(stop|end) the game|stop playing|goodbye", prompted=True),
    Command(
        "no lessons",
        phrases="skip(( the)? (lessons?|teaching|rules))?|no( more)? lessons|stop teaching|we know the rules",
    ),
    query("players"),
    query("turn", slots=_whether_next),
    query("round"),
    query("about"),
    Command("leave", "@ (is )?(leaving|sitting out)|i have to go", changes.leaving, combines=True),
    Command("back", "@ is back|deal @ back in|everyones back", changes.arriving, combines=True),
    Command("join", rf"{_NAME} (is joining( after @)?|wants to play)", changes.arriving, combines=True),
    Command("replace", rf"{_NAME} is taking @ place", changes.replacing),
    Command("rename", rf"change @ name to {_NAME}|call @ \S+|its \S+ not @", changes.renaming),
    Command("pronounce", r"(@|my name) is pronounced( \S+){1,4}", changes.pronouncing),
    Command(
        "last round",
        phrases=f"make this the last round|{NUMERAL} more rounds?|stop after round {NUMERAL}",
        slots=changes.last_round,
        prompted=True,
        open_ended=True,
    ),
    Command(
        "skip round", "skip this round|move on to the next round", changes.numbered, prompted=True, open_ended=True
    ),
    Command("replay round", f"play (that round|this round|round {NUMERAL}) again", changes.numbered, open_ended=True),
    Command("finish", "finish( the game)?", prompted=True, open_ended=True),
    Command("phones", "(use (our )?)?phones", asks=True, prompted=True),
    Command("louder", "louder", prompted=True),
    Command("quieter", "quieter", prompted=True),
    Command("faster", "faster", prompted=True),
    Command("slower", "slower", prompted=True),
    Command(
        "keep that", "(keep|save|clip) (that|this)( one| bit| clip| moment)?", documented="keep that", prompted=True
    ),
    Command("delete clip", "delete (that|the|this)( last)? clip", documented="delete that clip"),
)

LETS_PLAY = Command(
    "lets play",
    """
    (lets|let us|shall we|can we|we want to|wed like to|time to|ready to) (play|start|begin)
    &( a game| again| something)?
    (play|start|begin)( a| the)?( new)? game|start|play|wake up
    """,
    prompted=True,
)
"""The one command of a box that waits to be called."""
