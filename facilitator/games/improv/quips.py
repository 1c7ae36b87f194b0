"""The compère's lines. She adores everything that the table does, and blames the clock for the rest.

A game may use a third of each set. A quip says all that its plain line does, and adds a few words. She cannot tell
what a story was about, so no line may depend on that.
"""

from facilitator.host.character.definition import Quips
from facilitator.host.wording import tagged

QUIPS: Quips = {
    "welcome": tagged(
        "Welcome to improv night! % If you need me, say: {wake}, help.",
        "No script, no refunds.",
        "Nobody has learned their lines.",
        "The real actors cancelled.",
    ),
    "welcome_learnt": (
        "Back by popular demand!",
        "The sequel! Same cast, even less rehearsal.",
        "An encore! I hoped you'd say that.",
        "Places, everyone! We're doing it again.",
    ),
    "voice_learnt": (
        "Thank you. I have so many questions.",
        "And that was only the sound check!",
        "Wonderful. The part is yours.",
        "Lovely. I believed every word.",
        "Marvelous. Save some for the show!",
        "Well! That's going in my diary.",
    ),
    "style_named": tagged(
        "The style for everyone: {style} %",
        "Somebody warn the neighbors.",
        "I've waited all night for this.",
        "Dignity is optional.",
    ),
    "ejected_timer": tagged(
        "Time! {player} is out. %",
        "And now we'll never know.",
        "That clock has no taste.",
        "What a cliffhanger!",
        "Save the rest for the sequel.",
        "Everyone's a critic, even the buzzer.",
        "I want the ending in writing.",
        "Hold that thought. For quite a while.",
        "Just as it was getting good!",
        "I'll have a word with that clock.",
        "The buzzer was jealous.",
        "Always leave them wanting more.",
        "Your fans are furious.",
    ),
    "ejected_hesitation": tagged(
        "Hesitation! {player} is out. %",
        "Lovely pause, though.",
        "It'll come to you in the bath.",
        "Beautiful mime work.",
        "The words are stuck in traffic.",
        "Best silence of the night.",
        "I felt that pause. Very moving.",
        "The idea is in the mail.",
        "A bold, quiet choice.",
        "The cat will return your tongue.",
    ),
    "round_won": tagged(
        "{player} wins the round! %",
        "Autographs later.",
        "Fetch a small statue.",
        "Take a bow.",
        "No speeches, please.",
        "Mind the roses.",
        "Hollywood's on the phone.",
    ),
    "pitch_over": tagged(
        "Thank you, {player}! %",
        "Does it come in blue?",
        "I don't need it, and I want two.",
        "Science has gone too far.",
        "My birthday is coming up.",
        "The lawyers have a few questions.",
        "How did we live without it?",
    ),
    "pitch_won": tagged(
        "Sold! {player} takes {amount}. %",
        "Start the factory!",
        "Remember us when you're famous.",
        "In stores by Friday.",
    ),
    "pitch_lost": tagged(
        "No sale. {player} pays {amount}. %",
        "They laughed at the wheel, too.",
        "Ahead of its time.",
        "It'll be huge in Norway.",
    ),
    "paused": tagged("Paused. % Say: {wake}, resume.", "Ice cream in the lobby!", "Intermission!", "Hold that pose."),
    "welcome_back": (
        "Welcome back to the second half!",
        "And we're back! Did you miss me?",
        "The curtain rises again!",
    ),
    "quit_saved": tagged(
        "It's all saved. %", "You've been a wonderful audience!", "To be continued!", "Leave the costumes."
    ),
}

REMARKS: Quips = {
    # After an ejection
    "boomerang": (
        "And it was {players}'s own wrench. We call that a boomerang!",
        "Now, whose wrench was that? Oh. Oh dear.",
        "Wrenches do come back down, {players}.",
    ),
    "hot_potato": (
        "That wasn't a pass, {players}. That was a hot potato!",
        "What a lovely present from {players}. It was ticking.",
        "Under a second to spare, {players}. Look at that innocent face.",
    ),
    "full_house": (
        "And {players} used all five nouns at once. Leave some for the dictionary!",
        "Five nouns in one turn, {players}. Did you have a permit?",
        "All five nouns from {players}, and not one was harmed.",
    ),
    "rally": (
        "That story changed hands {amount} times. I'm dizzy!",
        "{amount} passes in one scene. Is this tennis?",
        "{amount} passes! That story has been everywhere.",
    ),
    "loose_end": (
        "And we never found out what happened to the {noun}.",
        "But who will look after the {noun} now?",
        "I was just getting attached to the {noun}.",
        "Somebody break it gently to the {noun}.",
    ),
    # While the table gets ready
    "all_in": (
        "All in for {players}. I can't look. Mind you, I never could.",
        "That's every last chip for {players}. Hold on to something.",
        "No chips left for {players}. So much more room on the table!",
    ),
    "everyone_in": (
        "Everyone's all in. I'd sit down, if I had legs.",
        "That's all the money in the building!",
        "Every chip on the table. Nobody sneeze.",
    ),
    "comeback": (
        "From last place to first, {players}. They'll make a movie of it.",
        "Rags to riches in one round, {players}!",
        "Last to first, {players}. I never doubted you. Much.",
    ),
    "streak": (
        "Two rounds running for {players}. Somebody's been rehearsing.",
        "That's two in a row, {players}. We'll need a bigger dressing room.",
        "Twice running, {players}. Your name's going up in lights.",
    ),
    "small_change": (
        "Ten whole dollars. Somebody guard the door.",
        "Ten dollars each. Try not to let it change you.",
        "Ten dollars! I'll call for an armored truck.",
    ),
    "old_noun": (
        "By the way, the {noun} from round {round} just got an agent.",
        "I'm still worried about the {noun} from round {round}.",
        "The {noun} from round {round} sent flowers, by the way.",
        "If anyone sees the {noun} from round {round}, I'd like an autograph.",
    ),
    # As a scene or a pitch opens
    "old_prop": (
        "The {prop} will be a hard act to follow.",
        "The {prop} went off for a lie down.",
        "Don't tell the {prop}. They used to be friends.",
    ),
    "everything_riding": (
        "Every last dollar is on this one. No pressure!",
        "This one's for the whole stack. Deep breath!",
        "It's all or nothing. Mostly all, I hope.",
    ),
    "for_love": (
        "No money on this one. It's pure art.",
        "Nothing at stake here but glory.",
        "This one's just for the love of inventing.",
    ),
    # After the thumbs
    "every_thumb": (
        "Every thumb in the house! I'd add mine, if I had one.",
        "Unanimous! Form an orderly line.",
        "All thumbs, and for once that's good.",
    ),
    "half_the_thumbs": (
        "Half of them love it. So it's a cult classic.",
        "Right down the middle. The reviews are mixed!",
        "Half a hit is still a hit.",
    ),
    # After the result
    "late_surge": ("What a comeback!", "From behind, on the last pitch!", "I did not see that coming!"),
    "sign_off": ("What a cast! Take a bow.", "You've all been marvelous!", "Same time tomorrow, please!"),
}

CITATIONS = {
    "boomerang": ("Boomerang", "out by their own wrench"),
    "full_house": ("Full House", "five nouns at once"),
    "escape": ("Escape Artist", "{seconds} to spare"),
    "laughs": ("Crowd Pleaser", "for the most laughs"),
    "survivor": ("Survivor", "{amount} rounds won"),
    "mechanic": ("Chief Mechanic", "{amount} wrenches thrown"),
    "high_roller": ("High Roller", "for betting {amount}"),
    "wordsmith": ("Wordsmith", "with {amount} nouns"),
    "golden_thumb": ("Golden Thumb", "for the best pitch"),
}
