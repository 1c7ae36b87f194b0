"""A page of short answers to questions about the rules."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

ABOUT = "about "
"""A topic's label among the meanings is this and its name."""
Terms = tuple[set[str], Mapping[str, object]]
"""What is true of a table: the facts that choose among a topic's answers, and the settings that fill them in."""


@dataclass(frozen=True)
class Topic:
    say: str
    when: Mapping[str, str] = field(default_factory=dict)
    """What to say instead, by a fact about the table such as "round 3". The first that holds is used."""

    def text(self, facts: Collection[str], settings: Mapping[str, object]) -> str:
        text = next((text for fact, text in self.when.items() if fact in facts), self.say).format_map(settings)
        return text[0].upper() + text[1:]
