"""The words for the commands of any game. A game's own are in its folder."""

from facilitator.language.amounts import NUMERAL, amount_at
from facilitator.language.words import lexicon
from facilitator.understanding.changes import read_changes
from facilitator.understanding.context import Command, Context, query
from facilitator.understanding.intents import Request, Sureness
from facilitator.understanding.outline import Outline

_ANSWERS = "( (times|steps|answers|moves|things))?"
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
        gist="""
        repeat|pardon|come_again|one_more_time|once_more
        say|read|hear|go_through|go_over|run_through|run_over|run_that again
        what|whats|read|remind|tell|give|hear question|cards|options|choices|statements|them|those|they|the_three
        what_was_that|what_did_you_say|what_did_it_say|sorry_what|say_what|huh
        didnt|couldnt|missed|forgot|forgotten catch|hear|that|those|them
        what voting_on|voting_for|choosing_between|choosing_from|waiting_for !@
        what|which card|statement|one this|that|it|we|on !@|LETTER
        run|go through|over them|those|that
        run|go options|cards|choices again|past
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
        gist="""
        score|scores|standings|scoreboard|leaderboard|totals
        whos|who|am_i|is_@ winning|losing|ahead|leading|in_the_lead
        whos|who|am_i|is_@ in_front|richest|poorest|on_top|got_the_least|got_the_most|has_the_most
        how|hows we|i|everyone|everybody|@|it doing|stand|looking|getting_on !time
        where we|everyone|everybody|i|things stand|at
        how_many points
        """,
        informs=True,
        asks=True,
        prompted=True,
    ),
    Command(
        "undo",
        phrases=f"""
        (undo|take back|go back|back up|rewind)( the)?( last)? {NUMERAL}{_ANSWERS}
        undo|take (that|it) back|go back( to @)?|scratch that|thats wrong
        """,
        gist="""
        undo|rewind|revert|back_up|misheard|mistake
        take|go|step|roll|wind back !to_the_game|to_it
        cancel|scrap|scratch|delete|erase that|those|it|last|vote|votes|token|wager|bet|answer !redo|clip|recording
        reverse|strike|forget|remove|knock_off|wipe that|it|last|vote|votes|token|wager|bet|answer !redo
        forget_what|ignore_what|never_mind_what @|i|he|she said|just_said
        thats|that_was|got wrong|not_right|not_what
        """,
        slots=_how_far,
        documented=f"undo( {NUMERAL})?|go back to @",
        prompted=True,
    ),
    Command(
        "redo",
        phrases=f"redo( the)?( last)?( {NUMERAL})?{_ANSWERS}|put (that|it|them) back",
        gist="""
        redo|restore|reinstate
        put|bring back
        undo|cancel|reverse the_undo|that_undo
        right|fine first_time|after_all|as_it_was
        undid|undone
        """,
        slots=_how_far,
        prompted=True,
    ),
    Command(
        "pause",
        phrases="pause( the game| the clock)?|hold on|hang on|wait|time ?out|stop( the clock)?|take a break",
        gist="""
        pause|time_out|timeout|hold_the_game|hold_everything !was_a|thats_a|long
        a_break|quick_break|little_break|short_break|bathroom|toilet|loo
        hold|stop|freeze the_clock|the_timer|everything|it_there
        freeze
        give|gimme|need|just|hang_on|hold_on|wait|stop a_minute|one_minute|two_minutes|five_minutes|a_second
        give|gimme|need|just|hang_on|hold_on|wait|stop one_second|a_sec|one_sec|a_moment|a_mo
        """,
        prompted=True,
    ),
    Command(
        "resume",
        phrases="""
        (resume|continue|unpause)( the game| playing)?
        (carry|go|play) on|keep going|were back|start the clock
        """,
        gist="""
        resume|unpause|restart|where_were_we|back_to_the_game|back_to_it
        lets|can|ready carry_on|continue|go_on|keep_going|get_going|go_again
        were back|ready
        start|get|set again|going|the_clock|the_timer
        """,
        prompted=True,
    ),
    Command(
        "rules",
        phrases="((what are|read|explain|tell us|repeat) the )?rules|how (do we play|does this work)|teach us",
        gist="""
        rules|explain|instructions|talk_us_through|walk_us_through|talk_me_through
        how do|does|is|are work|works|play|win|scored|decided
        what supposed|meant|have_to|need_to do
        what happens|if tie|draw|lose|win|get|happens !you
        dont|do_not get_it|get_this|understand
        what we|i supposed|meant|doing|to_do
        """,
        informs=True,
        asks=True,
        prompted=True,
    ),
    Command(
        "help",
        phrases="help|what can (i|we) say|what now|what do (i|we) do",
        gist="""
        need_help|some_help|help_me|help_us|any_help|commands|lost|stuck|confused
        what can|do|should i|we say|do|answer !if
        what you need|want|can_you_do
        what i|we supposed|meant say
        what sort_of|kind_of can|should
        """,
        informs=True,
        prompted=True,
    ),
    Command(
        "time",
        phrases="""
        time( left)?|whats the time
        how (long|much time)( is left| is there| have (i|we) got| do (i|we) have)?( left)?
        """,
        gist="""
        how_long|how_much_time|how_much_longer|how_many_seconds
        time|seconds|clock|timer left|remaining|check|whats|hows|nearly|almost|running_out
        how|hows for_time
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
        gist="""
        new|another|different|fresh|better card|cards|statement|statements|lead_in|opening|prop|LETTER
        replace|swap|redraw|get_rid_of|bin|ditch LETTER|card|that_one|this_one
        """,
        open_ended=True,
        prompted=True,
    ),
    Command(
        "quit",
        phrases="(quit|exit)( the game)?|(stop|end) the game|stop playing|goodbye",
        gist="""
        quit|stop_playing|call_it_a_night|call_it_a_day|had_enough|goodnight|good_night|goodbye|bye
        were|im done|finished for_tonight|for_the_night|for_today|for_now|playing
        shut|switch|turn down|off !volume|voice|it_down
        save game|it later|tomorrow|another_time
        """,
        prompted=True,
    ),
    Command(
        "no lessons",
        phrases="skip(( the)? (lessons?|teaching|rules))?|no( more)? lessons|stop teaching|we know the rules",
    ),
    query("players", "who|whos playing !still|for|next"),
    query(
        "turn",
        """
        whose|whos turn|go|bet|vote|pitch|wager|token !it_to
        who|whos next|up|first|on|talking|speaking|starts|starting|goes|floor|betting
        who|whos voting|waiting|asking|setting|naming|names|drawing|draws|picking|choosing|pitching|left_to !wants
        is_it|is_that|am_i me|my_turn|my_go|@_turn|@_go|up|next
        who|whos hasnt|yet|still_has_to|still_needs|gets_to|comes_after|after_me|going_first
        who|whos|whose slip|choice|pick !@|LETTER
        whos_left|who_is_left
        whos_after|who_is_after
        is_it_me_who
        """,
        slots=_whether_next,
    ),
    query(
        "round",
        """
        what|which|whats round !in_round|this_round_about|LETTER|riding|for
        how_many rounds
        is_this|is_it last_round|final_round
        how_far in|along|through
        this_round|the_round called|name
        """,
    ),
    Command("table", finder=read_changes),
    Command("leave", documented="@ (is )?(leaving|sitting out)|i have to go"),
    Command("back", documented="@ is back|deal @ back in"),
    Command("all back", documented="everyones back"),
    Command("join", documented=r"(\S+ ){1,3}(is joining( after @)?|wants to play|is taking @ place)"),
    Command("rename", documented=r"change @ name to \S+( \S+)?|call @ \S+|its \S+ not @"),
    Command("pronounce", documented="(@|my name) is pronounced .+"),
    Command(
        "last round",
        documented=f"make this the last round|{NUMERAL} more rounds?|stop after round {NUMERAL}",
        prompted=True,
        open_ended=True,
    ),
    Command("skip round", documented="skip this round|move on to the next round", prompted=True, open_ended=True),
    Command("finish", prompted=True, open_ended=True),
    Command(
        "louder",
        "louder",
        gist="""
        louder|more_loudly|speak_up|stop_mumbling|too_quiet|very_quiet|so_quiet|bit_quiet|too_soft
        turn|crank|bring|volume up
        cant|cannot|barely|hardly|hard_to hear
        """,
        prompted=True,
    ),
    Command(
        "quieter",
        "quieter",
        gist="""
        quieter|softer|more_quietly|more_softly|stop_shouting|too_loud|very_loud|not_so_loud|so_loud|bit_loud
        turn|crank|bring|volume|keep|quiet|pipe down
        lower volume|voice
        """,
        prompted=True,
    ),
    Command(
        "faster",
        "faster",
        gist="""
        faster|quicker|more_quickly|pick_up_the_pace
        speed|hurry up
        youre|you too_slow|too_slowly|very_slow|so_slow|so_slowly|bit_slow
        """,
        prompted=True,
    ),
    Command(
        "slower",
        "slower",
        gist="""
        slower|more_slowly|slow_down|slow_it_down
        too|very|not_so|so|bit fast|quick|quickly
        """,
        prompted=True,
    ),
    Command(
        "keep that",
        "(keep|save|clip) (that|this)( one| bit| clip| moment)?",
        gist="""
        keep_that|save_that|clip_that|record_that|keep_this|clip_this|a_keeper !game|card|vote|token|bet|down
        save|keep|make|take a_clip
        """,
        documented="keep that",
        prompted=True,
    ),
    Command(
        "delete clip",
        "delete (that|the|this)( last)? clip",
        gist="delete|erase|remove|wipe|scrap|cancel|undo|get_rid_of clip|recording",
        documented="delete that clip",
    ),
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
