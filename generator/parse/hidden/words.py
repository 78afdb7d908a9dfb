"""The words that ask for something to be hidden."""

_SECRET = {"secret", "secrets", "hidden", "content-hidden", "private", "gm-only", "dm-only", "referee-only", "gmonly",
           "gm-secret", "dm-secret", "geheim", "geheimnis", "secreto", "privé", "privat", "privado"}  # fmt: skip


def is_secret_word(word: str, typos: bool = False) -> bool:
    """`typos` is for a word that was typed to name a kind of box, where a slip would otherwise publish it."""
    word = word.lower().replace("_", "-").replace(" ", "-")
    return word in _SECRET or (typos and ("secret" in word.split("-") or is_slip_of(word, "secret")))


def is_slip_of(typed: str, word: str) -> bool:
    """Whether one letter is missing, added, wrong or swapped with its neighbour."""

    def with_one_dropped(text: str) -> set[str]:
        return {text, *(text[:index] + text[index + 1 :] for index in range(len(text)))}

    return abs(len(typed) - len(word)) <= 1 and bool(with_one_dropped(typed) & with_one_dropped(word))
