"""Random legal and illegal moves, straight into the rules."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from facilitator.cards.deck import Card
from facilitator.games.catalogue import CATALOGUE
from facilitator.games.grumpy import rules as grumpy
from facilitator.games.improv.decks import NOUNS
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.chips import CHIPS, chips_for
from facilitator.rules import shape, table
from facilitator.rules.ledger import Entry, Ledger, Retraction
from facilitator.rules.shape import Refusal
from facilitator.store.journal import Journal, peek

NAMES = ("Ann", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")
MOST_MOVES = 30_000


def any_change(rng, state):
    player, name = rng.choice(state.players), rng.choice([*NAMES, "Ivy", "Jo", "Kit"])
    changes = {
        table.Left(player): 8,
        table.Returned(rng.choice(state.away or [player])): 8,
        table.Joined(name, rng.choice([None, player])): 3,
        table.Renamed(player, name): 3,
        moves.Recounted(player, rng.choice([0, 0, 5 * rng.randrange(-1, 200)])): 6,
        moves.KnockedOut(player, moves.CONCEDED): 4,
        grumpy.NoToken(): 4,
        table.RoundDropped(): 1,
        table.RoundReplayed(state.last_played): 0.3,
        table.LastRoundCalled(rng.randrange(10)): 0.5,
        table.FinishCalled(): 0.1,
    }
    return rng.choices(list(changes), list(changes.values()))[0]


def any_move(rng, state, step):
    player = rng.choice(state.players)
    cards = tuple(Card(n, f"card {n}") for n in rng.sample(range(1, 999), getattr(step, "count", 1)))
    shared = [
        shape.Proceed(),
        shape.Readied(),
        shape.Drawn(NOUNS, cards[0]),
        shape.NewCard(rng.choice(["", "B", "Z"])),
    ]
    if state.plan.game == "grumpy":
        voters = rng.sample(state.players, rng.randrange(3))
        return rng.choice(
            [
                *shared,
                grumpy.Votes({p: rng.choice("ABCD") for p in voters}),
                grumpy.Token(rng.randrange(9), rng.random() < 0.2),
            ]
        )
    amount = rng.choice([getattr(step, "most", 0), 5 * rng.randrange(-1, 60), rng.randrange(600)])
    return rng.choice(
        [
            *shared,
            moves.Introduced(player, False),
            moves.AgesRanked((player,)),
            moves.Wager(amount),
            moves.StyleNamed("sad"),
            moves.PropNamed("a fork"),
            moves.Dealt(player, cards),
            moves.Passed(player, 9),
            moves.Clocked(rng.randrange(9)),
            moves.Thrown(player),
            moves.Doubted("timer"),
            moves.Nobody(),
            moves.KnockedOut(player, "timer"),
            moves.Pitched(player),
            moves.Thumbs(rng.randrange(9)),
            moves.Thumbed(player, rng.random() < 0.5),
            moves.WrenchesDealt(player, cards),
            moves.Allowed(player, rng.randrange(9)),
            moves.Adjourned(),
        ]
    )


@cache
def random_game(game, seed, changes=0.0):
    """Each ledger of a game played to its end. Several tests look at the same game."""
    rng = Random(seed)
    options = {"max_wager": rng.choice([None, None, 100])} if game == "improv" else {}
    plan = CATALOGUE[game].rules.plan(game, NAMES[: rng.randrange(3, 9)], cards=rng.choice(["app", "table"]), **options)
    ledger = Ledger.new(CATALOGUE[game].rules, plan)
    ledgers = []
    for _ in range(MOST_MOVES):
        step = ledger.step
        if isinstance(step, shape.Over):
            return tuple(ledgers)
        changing = changes and rng.random() < changes
        move = any_change(rng, ledger.state) if changing else any_move(rng, ledger.state, step)
        facts = ledger.rules.decide(ledger.state, move)
        if not isinstance(facts, Refusal):
            ledger = ledger.after(Entry(tuple(facts)))
            ledgers.append(ledger)
    pytest.fail(f"stuck at {ledger.step}")


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("game", CATALOGUE)
def test_every_game_can_finish_and_the_best_score_wins(game, seed):
    *_, ledger = random_game(game, seed)
    scores = ledger.state.money if game == "improv" else ledger.state.points()
    assert set(ledger.state.winners) == {player for player in scores if scores[player] == max(scores.values())}


@pytest.mark.parametrize("seed", range(25))
def test_money_is_conserved_until_the_bank_plays_and_never_runs_negative(seed):
    for ledger in random_game("improv", seed):
        state = ledger.state
        assert min(state.money.values()) >= 0
        assert min(state.wrenches.values()) >= 0
        if state.round.number < 5:
            assert sum(state.money.values()) + state.round.pot == 500 * len(state.players)


def changing_game(game, seed):
    return random_game(game, seed, (0.01, 0.03, 0.1)[seed % 3])


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("game", CATALOGUE)
def test_at_a_changing_table_only_those_present_are_asked_and_the_game_ends(game, seed):
    ledgers = changing_game(game, seed)
    for ledger in ledgers:
        state, step = ledger.state, ledger.step
        # A token or a pitch is judged, and a thrown wrench read, whether or not its owner is there.
        if not isinstance(step, grumpy.AskToken | moves.AskThumbs | shape.Draw):
            assert getattr(step, "player", None) in (None, *state.present)
        if isinstance(step, moves.Play):
            assert state.scene.holder in state.round.survivors
            assert set(state.round.survivors) <= set(state.present)
            assert len(state.round.survivors) > 1 or state.number == 5
        assert state.too_few or not isinstance(step, table.TooFew)
    scores = state.money if game == "improv" else state.points()
    assert tuple(scores) == state.players
    assert state.winners == (shape.leaders(scores) if state.contested else ())


@pytest.mark.parametrize("seed", range(25))
def test_at_a_changing_table_every_dollar_is_accounted_for(seed):
    ledger = changing_game("improv", seed)[-1]
    state = ledger.states[0]
    owed, from_bank = 500 * len(state.players), {}
    for fact in (fact for entry in ledger.entries for fact in entry.facts):
        match fact:
            case table.Joined():
                owed += 500
            case moves.Recounted(player, amount):
                owed += amount - state.money[player]
            case moves.Judged(player, _, winnings):
                owed, from_bank[state.arrivals.index(player)] = owed + winnings, winnings
            case table.RoundDropped() | table.FinishCalled():
                # The bank takes back what it paid, as far as the chips are still there.
                owed -= sum(min(won, state.money[state.arrivals[place]]) for place, won in from_bank.items())
        state = ledger.rules.apply(state, fact)
        assert sum(state.money.values()) + state.round.pot == owed
        assert min(*state.money.values(), *state.wrenches.values()) >= 0
    assert state.round.pot == 0


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("game", CATALOGUE)
def test_a_new_name_leaves_no_trace_of_the_old(game, seed):
    for ledger in Random(seed).sample(changing_game(game, seed)[:-1], 1):
        old = ledger.state.players[0]
        renamed = ledger.after(Entry((table.Renamed(old, "Zed"),)))
        since = max((n + 1 for n, e in enumerate(ledger.entries) if isinstance(e.facts[0], table.Renamed)), default=0)
        state = replace(renamed.state, first_names={})  # That is how a phone keeps its seat.
        assert repr(old) not in repr((state, renamed.step, renamed.facts(since)))
        back = renamed.after(Entry((table.Renamed("Zed", old),))).state
        assert replace(back, first_names=ledger.state.first_names) == ledger.state
        assert back.identity(old) == renamed.state.identity("Zed") == ledger.state.identity(old)


@pytest.mark.parametrize("seed", range(25))
def test_no_player_scores_one_token_twice(seed):
    *_, ledger = random_game("grumpy", seed)
    state = ledger.state
    assert {player: len(state.spent(player)) for player in state.players} == state.backed()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", CATALOGUE)
@pytest.mark.slow
def test_undo_restores_the_exact_earlier_state_in_memory_and_on_disk(game, seed, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)  # Hundreds of flushes would only make this slow.
    ledgers = random_game(game, seed, 0.03 * (seed % 2))
    journal = Journal.create(tmp_path / "game.jsonl", ledgers[0].states[0].plan)
    ledger = ledgers[-1]
    for entry in ledger.entries:
        journal.write(entry)
    assert peek(journal.path) == ledger
    for keep in sorted(Random(seed).sample(range(1, len(ledgers)), 4), reverse=True):
        journal.write(Retraction(keep))
        ledger = ledger.after(Retraction(keep))
        assert ledger == peek(journal.path)
        assert (ledger.entries, ledger.states) == (ledgers[keep - 1].entries, ledgers[keep - 1].states)
    journal.close()


def test_chips_make_every_multiple_of_five_but_five_and_fifteen():
    made = {amount: chips for amount in range(1001) if (chips := chips_for(amount)) is not None}
    assert set(made) == set(range(0, 1001, 5)) - {5, 15}
    assert all(
        sum(CHIPS[colour] * count for colour, count in chips.items()) == amount for amount, chips in made.items()
    )
    assert (made[210], made[105]) == ({"green": 2, "red": 1}, {"blue": 3, "red": 3})
