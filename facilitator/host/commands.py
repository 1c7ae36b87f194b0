"""The commands of any game, each with its phrasings and its effect. A game's own are in its definition."""

from typing import Any

from facilitator.host.corrections import answers_since
from facilitator.host.game_host import GameHost
from facilitator.host.host import Host
from facilitator.host.questions import YesNoQuestion
from facilitator.language.amounts import NUMERAL, amount_at
from facilitator.language.words import tokens
from facilitator.understanding.assent import CARRY_ON, STOP
from facilitator.understanding.interruptions import Command, Interruption, phrased
from facilitator.understanding.outline import outline

_ANSWERS = "( (times|steps|answers|votes|tokens|moves|bets|things))?"


def _score(host: GameHost[Any], _: Interruption) -> None:
    host.tell(*host.script.standings(host.state, host.wording))


def _times(found: Interruption) -> int | None:
    """How many answers to take back or put back."""
    words = tokens(found.rest)
    counts = [{"twice": 2, "both": 2, "couple": 2}.get(word) or (amount_at([word], 0) or (0, 0))[0] for word in words]
    said = next(
        (
            count
            for count, before in zip(counts, ["", *words], strict=False)
            if count and not (count == 1 and before in ("that", "last", "the")) and before not in ("my", "a")
        ),
        0,
    )
    return said or (2 if "couple" in words else None)


def _undo(host: Host, found: Interruption) -> None:
    whose = outline(found.rest, host.names).find("back to @|@ (vote|token|bet|wager|answer)", asserted=False)
    since = answers_since(host, found.player) if whose and found.player and isinstance(host, GameHost) else None
    host.undo(_times(found) or since or 1)


def _no_lessons(host: GameHost[Any], _: Interruption) -> None:
    host.script.teach = False
    host.tell(host.wording("no_lessons"))


def _quit(host: Host, _: Interruption) -> None:
    interrupted = host.talk.open

    def go() -> None:
        host.talk.say("quit_saved" if host.saved else "quit")
        host.over = True

    def stay() -> None:
        host.talk.open = interrupted
        if host.paused:
            host.talk.say("still_paused")
        host.carry_on()

    host.talk.confirm(YesNoQuestion(host.wording.text("ask_quit"), agree=STOP, decline=CARRY_ON), go, stay)


COMMANDS = (
    Command(
        "repeat",
        lambda host, _: host.tell(*host.in_play()),
        reads=phrased("""
        repeat( that| it| the cards?| the question)?
        (say|read)( that| it)? again|again|come again|one more time|pardon|what was that
        """),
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
    ),
    Command(
        "score",
        _score,
        GameHost,
        reads=phrased("""
        ((whats|what is|what are|tell us|tell me|give us|read) )?(the )?(scores?|standings)
        (whos|who is) (winning|ahead)
        """),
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
    ),
    Command(
        "undo",
        _undo,
        reads=phrased(f"""
        (undo|un do|take back|go back|back up|rewind)( the)?( last)? {NUMERAL}{_ANSWERS}
        undo|un do|and do|take (that|it) back|go back|scratch that|thats wrong
        """),
        gist="""
        undo|rewind|revert|back_up|misheard|mistake
        take|go|step|roll|wind back !to_the_game|to_it
        cancel|scrap|scratch|delete|erase that|those|it|last|vote|votes|token|wager|bet|answer !redo
        reverse|strike|forget|remove|knock_off|wipe that|it|last|vote|votes|token|wager|bet|answer !redo
        forget_what|ignore_what|never_mind_what @|i|he|she said|just_said
        thats|that_was|got wrong|not_right|not_what
        """,
    ),
    Command(
        "redo",
        lambda host, found: host.revisions.redo(_times(found)),
        GameHost,
        reads=phrased(f"(redo|re do)( the)?( last)?( {NUMERAL})?{_ANSWERS}|put (that|it|them) back"),
        gist="""
        redo|restore|reinstate
        put|bring back
        undo|cancel|reverse the_undo|that_undo
        right|fine first_time|after_all|as_it_was
        undid|undone
        """,
    ),
    Command(
        "pause",
        lambda host, _: host.pause(),
        reads=phrased(
            "pause( the game| the clock)?|paws|hold on|hang on|wait|time ?out|stop( the clock)?|take a break"
        ),
        gist="""
        pause|time_out|timeout|hold_the_game|hold_everything !was_a|thats_a|long
        a_break|quick_break|little_break|short_break|bathroom|toilet|loo
        hold|stop|freeze the_clock|the_timer|everything|it_there
        freeze
        give|gimme|need|just|hang_on|hold_on|wait|stop a_minute|one_minute|two_minutes|five_minutes|a_second
        give|gimme|need|just|hang_on|hold_on|wait|stop one_second|a_sec|one_sec|a_moment|a_mo
        """,
    ),
    Command(
        "resume",
        lambda host, _: host.resume(),
        reads=phrased("""
        (resume|continue|unpause)( the game| playing)?
        (carry|go|play) on|keep going|were back|start the clock
        """),
        gist="""
        resume|unpause|restart|where_were_we|back_to_the_game|back_to_it
        lets|can|ready carry_on|continue|go_on|keep_going|get_going|go_again
        were back|ready
        start|get|set again|going|the_clock|the_timer
        """,
    ),
    Command(
        "rules",
        lambda host, _: host.tell(*host.rules()),
        reads=phrased("((what are|read|explain|tell us|repeat) the )?rules|how (do we play|does this work)|teach us"),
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
    ),
    Command(
        "help",
        lambda host, _: host.help(),
        reads=phrased("help|what can (i|we) say|what now|what do (i|we) do"),
        gist="""
        need_help|some_help|help_me|help_us|any_help|commands|lost|stuck|confused
        what can|do|should i|we say|do|answer !if
        what you need|want|can_you_do
        what i|we supposed|meant say
        what sort_of|kind_of can|should
        """,
        informs=True,
    ),
    Command(
        "time",
        lambda host, _: host.tell(host.time_left()),
        GameHost,
        reads=phrased("""
        time( left)?|thyme|whats the time
        how (long|much time)( is left| is there| have (i|we) got| do (i|we) have)?( left)?
        """),
        gist="""
        how_long|how_much_time|how_much_longer|how_many_seconds
        time|seconds|clock|timer left|remaining|check|whats|hows|nearly|almost|running_out
        how|hows for_time
        """,
        informs=True,
        open_ended=True,
    ),
    Command(
        "new card",
        lambda host, found: host.new_card("".join(host.letters(found.rest)[:1])),
        GameHost,
        reads=phrased("""
        ((draw|give us|we want) )?(a )?(new|another|different|fresh) (cards?|statement|lead in|prop|wrench)
        &(( for)? [a-z])?
        (replace|swap|skip) ((this|that|the) card|(card )?[a-z])
        """),
        gist="""
        new|another|different|fresh|better card|cards|statement|statements|lead_in|opening|prop|LETTER
        replace|swap|redraw|get_rid_of|bin|ditch LETTER|card|that_one|this_one
        """,
        open_ended=True,
    ),
    Command(
        "quit",
        _quit,
        reads=phrased("(quit|exit)( the game)?|(stop|end) the game|stop playing|goodbye"),
        gist="""
        quit|stop_playing|call_it_a_night|call_it_a_day|had_enough|goodnight|good_night|goodbye|bye
        were|im done|finished for_tonight|for_the_night|for_today|for_now|playing
        shut|switch|turn down|off !volume|voice|it_down
        save game|it later|tomorrow|another_time
        """,
    ),
    Command(
        "no lessons",
        _no_lessons,
        GameHost,
        reads=phrased("skip(( the)? (lessons?|teaching|rules))?|no( more)? lessons|stop teaching|we know the rules"),
        prompted=False,
    ),
)
