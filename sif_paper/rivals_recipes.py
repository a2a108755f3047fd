"""How each rival is trained. Chosen with GloVe, on the development sets. This needs no torch."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RivalRecipe:
    encoder: str
    units: int  # the width of a sentence's embedding
    epochs: int
    batch: int
    rate: float  # Adam's
    dropout: float = 0  # of the word vectors' dimensions
    hidden: int = 150  # the head's sigmoid layer


FOR_PAIRS = {
    "dan": RivalRecipe("dan", units=300, epochs=12, batch=50, rate=2e-3),
    "rnn": RivalRecipe("rnn", units=150, epochs=12, batch=50, rate=1e-3),
    "lstm": RivalRecipe("lstm", units=150, epochs=8, batch=50, rate=2e-3),
}
FOR_SENTENCES = {
    "dan": RivalRecipe("dan", units=300, epochs=5, batch=128, rate=2e-3),
    "rnn": RivalRecipe("rnn", units=150, epochs=5, batch=128, rate=1e-3, dropout=0.2),
    "lstm": RivalRecipe("lstm", units=150, epochs=3, batch=128, rate=4e-3, dropout=0.3),
}


def for_task(has_pairs: bool) -> dict[str, RivalRecipe]:
    return FOR_PAIRS if has_pairs else FOR_SENTENCES
