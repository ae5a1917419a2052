"""Small pieces of the sentences that the owner reads."""


def counted(number: int, noun: str) -> str:
    """Return the number with its noun, such as "1 post" or "1,200 posts"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
