"""What `facilitator check` says aloud."""

GREETING = "This is the sound check. First I'll listen to the room. Please keep quiet for a few seconds."
TEST_WORDS = "monkey wrench"
REQUESTS = (f"Thank you. Now, from your seat, say {TEST_WORDS}.", f"Once more, please. Say {TEST_WORDS}.")
LAST = "Last, a test sound. Please keep quiet."
TEST_SOUND = "Testing, one, two, three."


def verdict(problems: int) -> str:
    return f"I found {problems} thing{'s' * (problems > 1)} to mend." if problems else "All set. Enjoy the game."
