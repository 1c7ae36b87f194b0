from facilitator.games.improv.events import Buzzer, Ejected, Floor, Wrench
from facilitator.views.events import PhoneRuling, Tableau
from facilitator.views.json_lines import JsonLines


def test_a_games_own_events_are_printed_and_the_boards_are_not(capsys):
    private = Tableau(), PhoneRuling("Ann", True)
    for event in (Floor("Ann"), Buzzer(), *private, Ejected("Ann", "timer"), Wrench("Ben", "Whisper.")):
        JsonLines().show(event, 1.5)
    assert capsys.readouterr().out.splitlines() == [
        '{"event": "floor", "t": 1.5, "player": "Ann"}',
        '{"event": "buzzer", "t": 1.5}',
        '{"event": "ejected", "t": 1.5, "player": "Ann", "reason": "timer"}',
        '{"event": "wrench", "t": 1.5, "player": "Ben", "text": "Whisper."}',
    ]
