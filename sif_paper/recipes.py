"""How each encoder is trained. The recipes were chosen with GloVe, on the development sets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    units: int  # the width of a rival's embedding, or of SIF's projection (0 for none)
    epochs: int
    batch: int
    rate: float  # Adam's learning rate
    hidden: int = 150  # the width of the head's sigmoid layer
    a: float = 1e-3  # of SIF's weights; the rivals use no weights
    decay: float = 0  # weight decay, for SIF's head
    dropout: float = 0  # of the word vectors' dimensions, for the rivals


FOR_PAIRS = {
    "sif": Recipe(units=600, epochs=12, batch=50, rate=1e-3, a=3e-2, decay=1e-4),
    "dan": Recipe(units=300, epochs=12, batch=50, rate=2e-3),
    "rnn": Recipe(units=150, epochs=12, batch=50, rate=1e-3),
    "lstm": Recipe(units=150, epochs=8, batch=50, rate=2e-3),
}
FOR_SENTENCES = {
    "sif": Recipe(units=0, epochs=10, batch=100, rate=1e-3, hidden=300, a=3e-3, decay=1e-5),
    "dan": Recipe(units=300, epochs=5, batch=128, rate=2e-3),
    "rnn": Recipe(units=150, epochs=5, batch=128, rate=1e-3, dropout=0.2),
    "lstm": Recipe(units=150, epochs=3, batch=128, rate=4e-3, dropout=0.3),
}


def recipe_for(encoder: str, has_pairs: bool) -> Recipe:
    """Encoders that only change SIF's weights follow SIF's recipe."""
    recipes = FOR_PAIRS if has_pairs else FOR_SENTENCES
    return recipes.get(encoder, recipes["sif"])
