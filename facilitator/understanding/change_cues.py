"""The turns of phrase that signal each change to the table, as patterns over an `Outline`."""

from facilitator.language.words import any_of

_GOES = "(go|goes|going|gone|went|head(s|ing|ed)?|pop(s|ping|ped)?|nip(s|ping|ped)?|step(s|ping|ped)?)"
_ROOM = "(kitchen|bathroom|toilet|loo|restroom|garden|shops?|store|door|car|bar|phone)"
_HERE = "(room|table|party|game|house)"
_TREAT = "(drinks?|beers?|wine|tea|coffee|water|ice|snacks?|food|pizza|smoke|cigarette|walk|air|wee|pee|nap|lie down)"
LEAVING = any_of(rf"""
    leav(e|es|ing)(?! @ (in|alone))
    (?<!on )(?<!to )(@|s?hes?|i|ive|has|have|just|already) left(?=$| (us|early|already|for|now|and|so|the {_HERE}))
    (walk|wander|run|ran|storm|dash|slip|clear)\w* (off|out|away)|putting .* to bed
    {_GOES} (home|out|off|away|outside|upstairs)|{_GOES} to (bed|work|sleep|the {_ROOM})
    ({_GOES} (to|for)|getting|fetching|making|grabbing)( \S+){{0,3}}? {_TREAT}|(answer|get)\w* the (door|phone)
    (has|have|had|got|needs?) to (go|run|dash|split|shoot|head|bail|get going)|(must|gotta) (go|run|dash)
    (is|has|are|have|@|im) (going|gone|off)( now)?$|off (to|home|now|for)|(?<=[@sem] )away|out of here
    (sit|sits|sitting|drop|drops|dropping|dropped|bowing|tapping|ducking|pulling)( \S+){{0,3}}? out
    (taking|takes|needs|wants|having|is on|(?<=to )take) a (\S+ )?(break|breather|call|rest)|out for (a|the|now|good)
    (count|deal|take(?! me out$)|leave|mark) (@|me)( and @)? (out|off|away|as away)(?! of th\w+ round)
    (remove|drop|bench|lost|losing|without) (@|me)
    (not|isnt|arent|wont be|no longer|stop|stopped|done|finished) (playing|here|coming back|with us|at the table)
    (cant|wont|doesnt want to|dont want to) (play|stay)|had enough|(?<=@ )(is |has )?quit(s|ting)?
    (good ?)?bye (to )?@|calling it a (night|day)|fallen asleep|is asleep|(will|ll|ill) be (right )?back
    (is|@|im|are) (in|on|at) the {_ROOM}|(is|@|im|are) done for
""")
JOINING = any_of(r"""
    (re)?join(s|ing|ed)?|(wants?|like|love|fancies) (to play|(back )?in|a go|a game)
    (new|extra|another|one more) player|(got|have) one more(?! round)|sign(?=( \S+){1,2} up)
    newcomer|latecomer|pull\w* up a (chair|seat)
    (@|is|are|be|im|\S+s) (now |also )?playing
    (going to|gonna|can|can \S+|let \S+|will) play
    (add|include|welcome|seat|make room for|say hello to|meet)(?= \S)|(count|deal|put|bring|let)( \S+){1,3}? in
    deal in|(sitting|sits|jumping|coming|hopping) in|(sitting|sits|sat) down(?= \S+ (to )?@)
""")
_LATER_ON = r"(?! to (@|the (last|\S+ round)))(?! in (an?|\S+ minutes))"
RETURNING = any_of(rf"""
    (@|i|im|me|is|are|s?hes|everyones|everybodys|whos|theyre) back{_LATER_ON}
    (welcome|come|came|coming|got|sat|just|now|all) back{_LATER_ON}
    return(s|ed|ing)|(?<=[@sme] )(here|in)( again| now| too)?$|arrived|(turned|shown|showed) up|walked in
    (?<=@ )(is )?ready to play
""")
REPLACING = any_of(r"""
    (replac(es|ing)|tak(es|ing) over (from|for)|(playing|in|coming in|joining) instead of) @
    (standing|subbing|filling|stepping|coming) in for @
    tak(es|ing) @ (place|seat|spot)
""")
NEIGHBOUR = any_of(r"""
    (?P<after>after|next to|beside|between|((to|on) the )?left of|behind|by|(on|to)(?= @ left)) @( left| and @)?
    (before|((to|on) the )?right of|ahead of|(on|to)(?= @ right)) @( right)?
""")
LATER = r"after (this|the next|that)|in \S+ (minutes?|hour|while|bit)|soon|later|at the end|at \d+|tomorrow"

_NEW = r"(actually |really |now |just )?(?P<new>\S+( \S+)??)"
_END = r"( (instead|please|now|from now on|actually|thanks|on the \S+|(not|instead of|rather than) @))*$"
RENAMINGS = (
    rf"(@|my|his|her) (names|name (to|is|as|should be|is spel\w+|(is )?wrong its)) {_NEW}{_END}",
    rf"rename (@|me) (to |as )?{_NEW}{_END}",
    rf"(call (@|me|him|her)|be called|(is|@|hes|shes|im) (actually |really |now )?called|go(es)? by) {_NEW}{_END}",
)
PERHAPS_RENAMINGS = (
    rf"(@ prefers|(put|write|list) @ (down )?as|@ is (now|actually|really)|@ should be) {_NEW}{_END}",
    rf"(its|it is|thats|it should be) {_NEW} not @",
    rf"not @ (its|it is|but) {_NEW}{_END}",
    rf"(change|switch|correct) @ to {_NEW}{_END}",
)
"""These also correct an answer, so what follows them must look like a name."""
_SAID_AS = "(pronounced?( (@|it|my name|@ name))?|(@|name) (is said|sounds))( (like|as))?"
PRONOUNCING = rf"{_SAID_AS} (?P<new>\S+( \S+){{0,2}}?)( please)?$"
RENAMING_SOMEONE = r"rename|(change|fix|correct|got|have) (@|my|a) name|(@|my) name is (wrong|spel\w+ wrong\w*)"

_STOP = r"(stop\w*|finish\w*|end|ends|done|wrap\w*|call it|thats it|over|quit)"
_NOT_ENDING = "strike|undo|scrap|cancel|scratch|delete|erase|forget|remove|redo|read|repeat"
LAST_ROUND = any_of(rf"""
    (this|it|thats|its|next|round \S+)( \S+){{0,5}}? (last|final)( round| one|$)
    ^((?!{_NOT_ENDING})\S+ ){{0,2}}(last|final) (round|one)(?! (was|had|went|we|i|@|it|the)( |$))
    {_STOP}( \S+){{0,4}}? (after|at the end of|with|when|once) (this|the next|the current|the round|round)
    after (this|the next)( \S+){{0,5}}? {_STOP}|no more( rounds)? after
    (finish|play|just|do) this (round|one) (and|then)
    (?P<more>\S+) more (rounds?|and|then)|only (play |do |have time for )?this round|only have time for this
""")
FINISHING = any_of(r"""
    (finish|end|stop)( \S+){0,2}? (early|and (count|score|tell|see|name|add|total))|finish( \S+){0,2}? game
    finish( up| it| off)?( here| now| there)?$|(finish|end (it|things|the game)) (here|now|there|up)
    wrap( \S+){0,2}? up
    call it (a night|a day|quits|there|here)|(out of|no more) time|thats enough|game over|cut( \S+){1,2}? short
    (count|add up|tally|total)( up)? the (tokens|scores|points|money)|(declare|name|announce|pick) (the|a) winner
    (to|for) the (end|final scores?|results?|scoring)|(we|weve)( all)? (have|need|got) to (go|stop|leave)
    were (all )?(done|finished)|that was (the|our) (last|final) round
""")
_DROP = "(skip|scrap|drop|cancel|abandon|ditch|forget|void|bin|dump|pass on|scratch|junk|abort|miss out|get rid of)"
SKIPPING = any_of(rf"""
    {_DROP}( about| over)? ((the rest of )?(this|the|that)( current| whole)? round|round( (?P<number>\S+))?)
    (on|ahead|straight|skip|jump|go|move|forward) (on )?to the next round|^next round
    this rounds?( \S+){{0,4}} ({_DROP} it|move on|on to the next)
    (dont|do not|lets not)( want| like| fancy| wanna| bother with)?( to)?( play| do)? this round
    throw this round (out|away)|give (this|the) round a miss
""")
