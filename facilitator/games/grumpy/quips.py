"""The curmudgeon's lines. He is cross with the world, and secretly fond of the table.

A game may use a third of each set. A quip says all that its plain line does, and adds a few words.
"""

from facilitator.host.character.definition import Quips
from facilitator.host.wording import tagged

QUIPS: Quips = {
    "welcome": tagged(
        "This is Grumpy Old Men. % If you need me, say: {wake}, help.",
        "I was having a nap.",
        "Wipe your feet.",
        "Sit anywhere. Not there.",
    ),
    "welcome_learnt": (
        "Again? I'd just got my slippers on.",
        "Another game. So much for my early night.",
        "More complaints? I thought we'd covered everything.",
        "Once more, then. I had no plans.",
    ),
    "round": tagged(
        "Round {number}. %",
        "Stop smiling, this is serious.",
        "It gets worse.",
        "I've written letters about these.",
        "And another thing.",
        "My knees saw this coming.",
        "These kept me up all afternoon.",
        "My tea has gone cold.",
        "I'd sigh, but I'm saving it.",
        "I have a whole shed of these.",
    ),
    "last_round": tagged(
        "Last round. %", "I can almost smell my cocoa.", "Then everyone off my lawn.", "Try to hide your tears."
    ),
    "card_won": tagged(
        "{letter} wins, with {votes}. %",
        "There ought to be a law.",
        "I've been saying it for years.",
        "Somebody should do something. Not me.",
        "I'll be muttering about that later.",
        "The mayor will hear of this.",
        "It never happened in my day.",
        "I'm shaking my fist. Gently.",
        "That's going in my little book.",
        "And they call it progress.",
    ),
    "card_won_by_all": tagged(
        "{letter} wins. %",
        "That's not a vote, it's a petition.",
        "United in misery.",
        "Everyone agrees. How unsettling.",
        "Nobody left to argue with. Pity.",
        "A clean sweep. I nearly smiled.",
        "Misery does love company.",
    ),
    "cards_tied": tagged(
        "A tie! {letters} both win. %",
        "Good. I can't stand either.",
        "That's twice the paperwork.",
        "We can't even agree what's wrong.",
        "One for each knee.",
        "Two complaints for the price of one.",
        "Why settle for one bad mood?",
    ),
    "cards_all_tied": tagged(
        "They all win. %",
        "Everything is awful. I did tell you.",
        "At last, a table that sees it my way.",
        "I'll need a longer list.",
    ),
    "last_round_early": tagged(
        "Last round. %", "An early night, at last.", "And I was just warming up.", "I'll get my coat."
    ),
    "reveal": tagged(
        "% Turn over the winning tokens.",
        "Enough moaning.",
        "Now, where are my glasses?",
        "And now arithmetic. As if we hadn't suffered.",
    ),
    "new_card": (
        "Complaining about a complaint. I'm so proud.",
        "Out it goes. I never liked it.",
        "Fine. I have hundreds.",
    ),
    "paused": tagged("Paused. % Say: {wake}, resume.", "My favorite part.", "Peace at last.", "Wake me gently."),
    "welcome_back": ("Oh. You're back.", "There you are. I kept your seat cold.", "Back already? I'd barely sat down."),
    "quit_saved": tagged("It's all saved. %", "Shut the door behind you.", "I won't wait up.", "Mind the flower beds."),
}

REMARKS: Quips = {
    # While the table chooses. None may sound like one more statement to vote for.
    "hermit": (
        "Three rounds on your own, {players}. That's how I got started.",
        "Three lone votes in a row, {players}. I'm saving you a bench.",
        "That's three rounds alone, {players}. Never change.",
    ),
    "harmony": (
        "That's twice you've all agreed. I may have to separate you.",
        "All this agreeing. Somebody open a window.",
        "Two rounds without a quarrel. Is everyone feeling all right?",
    ),
    "ties": (
        "All these ties, and me in my pajamas.",
        "Two ties running. Have you thought of forming a committee?",
        "Try for one winner this time. I'm low on ink.",
    ),
    "vindicated": (
        "So they finally listened, {players}. It took me forty years.",
        "A winner at last, {players}. Try not to enjoy it.",
        "Welcome to the majority, {players}. It's overrated.",
    ),
    "dissenter": (
        "For the record, {players}, I was on your side last round.",
        "Stand firm, {players}. Last time, they were all wrong.",
        "Last round it was {players} against the world. I liked those odds.",
    ),
    "kindred": (
        "{players} have matched every time. I'm checking under the table.",
        "{players} always agree. You two could save on cards.",
        "Not one quarrel yet between {players}. It isn't natural.",
    ),
    "habit": (
        "The same letter three times, {players}. I don't like change either.",
        "That vote card is wearing thin, {players}.",
        "Three of the same, {players}. I'm like that with soup.",
    ),
    "unbeaten": (
        "Every winner so far, {players}. Can you do the weather?",
        "{players} hasn't missed yet. I'm almost impressed.",
        "Nothing but winners, {players}. There's a job for you in complaints.",
    ),
    "grudge": (
        "I'm still not over round {round}. {text} Honestly.",
        "Take your time. I'm still fuming about round {round}. {text}",
        "Round {round} will keep me up tonight. {text} Why?",
    ),
    "muttering": (
        "No rush. I'm only getting older.",
        "Don't mind me. I'll just sit here and creak.",
        "Personally, I'd vote for all three.",
    ),
    # After the result
    "lost_seven": (
        "A moment's silence for {players}'s seven.",
        "That seven died in vain, {players}.",
        "Pity about the seven, {players}.",
    ),
    "by_a_whisker": ("One point. I'd write a letter.", "By a whisker. I have several.", "Too close for my nerves."),
    "sign_off": ("I almost enjoyed that.", "Well done. No fuss, please.", "The prize is my respect."),
}

CITATIONS = {
    "late_bloomer": ("Late Bloomer", "last at half time"),
    "opposites": ("Odd Couple", "who never agreed"),
    "kindred": ("Two Peas", "alike {amount} times"),
    "lone_wolf": ("Free Spirit", "outvoted {amount} times"),
    "lost_seven": ("Lost Property", "whose seven never scored"),
    "mind_reader": ("Mind Reader", "with {amount} winners"),
    "habit": ("Old Faithful", "{amount} votes for {letter}"),
    "hollow_victory": ("Thanks for Nothing", "for a winning zero"),
    "chief": ("Chief Complainer", "for the worst gripe"),
    "thrifty": ("Good Value", "for the best average token"),
    "bold": ("Big Spender", "for a winning {amount}"),
}
