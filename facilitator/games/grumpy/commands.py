"""The words for questions about Grumpy Old Men."""

from facilitator.games.grumpy.votes import beside
from facilitator.understanding.context import Context, query
from facilitator.understanding.intents import EVERYONE, Request
from facilitator.understanding.outline import Outline


def _which_cards(request: Request, said: Outline, context: Context) -> Request:
    """With no letter, a question about the cards is about them all."""
    step = ("after" in said.words) - ("before" in said.words)
    if not request.cards and {"card", "statement", "still"} & set(said.words):
        return request.but(cards=(EVERYONE,))
    return request.but(cards=tuple(beside(str(letter), step) for letter in request.cards))


COMMANDS = (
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
        slots=_which_cards,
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
    ),
    query("token values", "what|whats|how highest|biggest|lowest|high|range|up_to token|tokens"),
    query(
        "how it works", "~ how|what|whats|can|allowed|do_we|do_i token|tokens|vote|votes|voting|tie|score|points !@|did"
    ),
    query(
        "tokens",
        """
        what|which tokens|numbers left|used|have|got|spent
        have_i|has_@|did_i used|use|played|spent already|my|yet
        """,
    ),
)
