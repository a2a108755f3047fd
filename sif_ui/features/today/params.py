"""The page's URL parameters. Their names and codes are public: add, but never change."""

from sif_ui.state.params import choice

VIEW = choice("view", ("sentences", "c0", "steps", "cost"), "today")
MODEL = choice("model", ("minilm", "e5", "bert", "gpt2"), page="today")
STEP = choice("step", ("R", "W", "WR", "abtt"), page="today")
