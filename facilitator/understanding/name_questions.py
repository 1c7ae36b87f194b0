"""Questions that a name answers."""

from facilitator.hearing.observations import Talk
from facilitator.language.words import Reading
from facilitator.understanding.names import NOBODY, named, new_names
from facilitator.understanding.questions import Question


class WhoQuestion(Question):
    """Its answer is a player or `NOBODY`."""

    kind = sounds_like = "player"

    def parse(self, text: str, speaker: str | None) -> Reading[str] | None:
        found = named(text, self.names, speaker)
        return Reading(found.value[-1], found.sure and len(set(found.value)) == 1) if found else None

    def in_words(self, value: str) -> str:
        return value or "nobody"

    def answers(self) -> tuple[str, ...]:
        return *self.names, "nobody"


class NicknameQuestion(Question):
    """Where `NOBODY` is among its choices, that backs out."""

    kind, sounds_like, talk, typed = "nickname", "players", Talk.FREE, True

    def parse(self, text: str, speaker: str | None) -> Reading[str] | None:
        if self.choices and named(text, (), None):
            return Reading(NOBODY)
        found = new_names(text, several=False)
        return Reading(found.value[0]) if found else None

    def in_words(self, value: str) -> str:
        return value or "never mind"
