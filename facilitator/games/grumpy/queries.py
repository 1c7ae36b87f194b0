"""Questions that a table asks about Grumpy Old Men."""

from collections.abc import Iterator

from facilitator.games.grumpy.questions import TokenQuestion
from facilitator.games.grumpy.rules import TOKENS, Grumpy
from facilitator.games.grumpy.script import GrumpyScript
from facilitator.games.grumpy.votes import beside
from facilitator.host.queries import Asking, query
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import listed, sentence
from facilitator.speaking.speech import Line


def _statement(asking: Asking[Grumpy]) -> Iterator[Line]:
    state, say = asking.state, asking.say
    letters = asking.letters
    if step := ("after" in asking.words) - ("before" in asking.words):
        letters = tuple(beside(letter, step) for letter in letters)
    if not letters and {"card", "statement", "still"} & set(asking.words):
        yield from asking.host.in_play()
    if state.tokens or not set(letters) <= set(state.board):
        yield from asking.host.in_play() if letters else ()
    else:
        yield from (say("statement", letter=each, text=sentence(state.board[each].text)) for each in letters)


def _given(asking: Asking[Grumpy]) -> Iterator[Line]:
    """Votes, or once they are being counted, tokens."""
    state, say, asked = asking.state, asking.say, asking.host.question
    # Guests ask each other who picked B.
    if not (asking.named or asking.found.woken):
        return
    if isinstance(asked, TokenQuestion):
        for player, value in asked.earlier.items():
            if asking.named in (None, player):
                yield say("token_shown", player=player, value=spoken(value).capitalize())
        return
    votes = {
        p: vote for p, vote in state.votes.items() if asking.named in (None, p) and vote in (asking.letters or vote)
    }
    for letter in sorted(set(votes.values())):
        yield say("voted", letter=letter, players=listed(player for player in votes if votes[player] == letter))


def _tokens(asking: Asking[Grumpy]) -> Iterator[Line]:
    """Only those that have been turned over are known."""
    shown = asking.state.spent(asking.about or "")
    values = listed(spoken(value) for value in TOKENS if value in shown)
    yield asking.say("tokens_shown", player=asking.about, values=values) if shown else asking.say("tokens_secret")


QUERIES = (
    query(
        "statement",
        """
        what|whats|which|read|repeat|say|remind|hear|tell|give|missed|forgot|forgotten|remember|again LETTER
        * which_letter|what_letter|which_one_was|which_one_is|which_ones_the|which_was
        * is_the|was_the LETTER or
        was_LETTER|is_LETTER|was_that_LETTER the|LETTER_LETTER
        which|what card|statement|letter
        * is_this_still|is_this_the|are_we_still_on !round
        """,
        _statement,
        GrumpyScript,
    ),
    query(
        "answers given",
        """
        what|whats|which @ vote|voted|pick|picked|choose|chose|go_for|went_for|say
        what|whats|which @ said|have|had|put|play|down_for|down_as|get_for|token|number
        who|whos|how|what vote|votes|voted|pick|picked|chose|went_for|gone_for !on|hasnt|yet|next
        read|tell|give|recap the_votes|the_tokens
        what votes so_far
        did_you_get|have_you_got|did_you_catch @
        how_many @ put|have|had
        """,
        _given,
        GrumpyScript,
    ),
    query(
        "token values",
        "what|whats|how highest|biggest|lowest|high|range|up_to token|tokens",
        lambda asking: [asking.say("no_such_token")],
        GrumpyScript,
    ),
    query(
        "how it works",
        "~ how|what|whats|can|allowed|do_we|do_i token|tokens|vote|votes|voting|tie|score|points !@|did",
        lambda asking: asking.host.rules(),
        GrumpyScript,
    ),
    query(
        "tokens",
        """
        what|which tokens|numbers left|used|have|got|spent
        have_i|has_@|did_i used|use|played|spent already|my|yet
        """,
        _tokens,
        GrumpyScript,
    ),
)
