"""What the host says before and between games."""

from facilitator.lines.conversation import Lines

LINES: Lines = {
    "waiting": "When you'd like a game, say: {wake}, let's play.",
    "start": "Let's play",
    "hello": "Hello! I'm your host tonight.",
    "ask_unfinished": "There's an unfinished game of {game}, with {players}. Carry on with it?",
    "ask_game": "What shall we play: {games}?",
    "ask_same_group": "Is it {players} again, in the same seats?",
    "ask_players": "Who's playing? Say your first names, clockwise round the table.",
    "ask_players_right": "{players}, clockwise. Is that right?",
    "players_refused": "Hmm: {reason}.",
    "ask_nickname": "I'd struggle to catch the name in seat {seat}. What short nickname shall I use?",
    "ask_other_nickname": "The name in seat {seat} sounds too like {other}. What short nickname shall I use?",
    "nickname_refused": "{name} would be hard for me to tell apart too",
    "ask_cards": "Shall I deal the cards, or do you have your own on the table?",
    "ask_teach": "Would you like me to teach you as we go?",
    "offer_shorter": "It takes about {minutes} minutes. If you have less, tell me how long.",
    "what_length": "the length of the game",
    "length_noted": "I'll fit it in.",
    "length_fitted": "We'll play {rounds}: about {minutes} minutes.",
    "rounds_counted": "{count}",
    "rounds_listed": "rounds {rounds}",
    "round_listed": "round {rounds}",
    "ask_set": "Say ready when you're set.",
    "ask_rematch": "A rematch?",
    "help_commands": "Or say {wake}, then: repeat, undo, or quit.",
    "easier_game": "Just say {choices}.",
    "easier_players": "Say up to eight first names, with a beat between them. Or type them, with commas.",
    "easier_nickname": "Say one short name, or type it.",
    "easier_cards": "Say: you deal. Or say: our cards.",
}
