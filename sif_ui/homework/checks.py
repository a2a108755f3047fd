"""Loads the homework's data, and checks each step. It needs only numpy.

It holds no solution: `data.npz` has the numbers that each step should give, and the numbers that
the usual mistakes give.
"""

import traceback
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

DATA = Path(__file__).with_name("data.npz")
A = 3e-4  # Not the usual value, so that a function which ignores its argument is noticed.


def load() -> tuple[Any, ...]:
    """Return words, vectors, p, captions and examples."""
    with np.load(DATA) as data:
        captions, examples = (_sentences(data, name) for name in ("captions", "examples"))
        return data["words"], data["vectors"].astype(float), data["p"], captions, examples


def _sentences(data: Any, name: str) -> SimpleNamespace:
    starts = np.cumsum(data[f"{name}_lengths"])[:-1]
    sentences = np.split(data[f"{name}_word_numbers"], starts)
    texts, topics = data[f"{name}_texts"], data[f"{name}_topics"]
    return SimpleNamespace(sentences=sentences, texts=texts, topics=topics)


def arguments(step: int, data: Any) -> list[Any]:
    """What a step's function is tried on. No step depends on your answers to the earlier ones."""
    sentences, vectors = _sentences(data, "captions").sentences, data["vectors"].astype(float)
    with_a_repeated_word = next(each for each in sentences if len(set(each)) < len(each))
    return {
        1: [data["p"], A],
        2: [with_a_repeated_word, vectors, data["weights"]],
        3: [data["V"]],
        4: [data["V"], data["u"]],
        5: [sentences, vectors, data["p"], A],
    }[step]


def other_arguments(step: int, data: Any) -> list[Any]:
    """Fewer sentences and dimensions, and other frequencies: none is a variable of the notebook."""
    sentence = arguments(2, data)[0]
    sentences, vectors = arguments(5, data)[0][::3], data["vectors"][:, :100].astype(float)
    v, u = data["V"][::3, :100], data["u"][:100]
    return {
        1: [data["p"][::3], 2 * A],
        2: [sentence[1:], vectors, data["weights"] ** 2],
        3: [v],
        4: [v, u / np.linalg.norm(u)],
        5: [sentences, vectors, data["p"] / 2, 2 * A],
    }[step]


def check(step: int, function: Callable[..., Any]) -> None:
    """Try the function on the captions and on some of them, and print whether it is right."""
    try:
        with np.load(DATA) as data:
            problem = _problem(step, function, data)
    except NotImplementedError:
        problem = "It, or a function that it calls, is still to be written."
    except Exception as error:  # The later cells should still run.
        traceback.print_exc()
        problem = f"It stops with an error, which is shown above: {error!r}"
    print(f"Step {step} is not right yet. {problem}" if problem else f"Step {step} is right.")


def _problem(step: int, function: Callable[..., Any], data: Any) -> str | None:
    original = arguments(step, data)
    given = deepcopy(original)
    returned = function(*given)
    if returned is None:
        return "The function returns nothing. Add a `return`."
    if (answer := _numbers(returned)) is None:
        several = "`np.linalg.svd` gives three arrays, and u is a row of the last. " * (step == 3)
        return f"The function should return one array of numbers. {several}".strip()
    right = data[f"step{step}_right"]
    if not _matches(step, answer, right):
        for mistake, hint in data["hints"]:
            key = f"step{step}_{mistake}"
            if key in data and _matches(step, answer, data[key]):
                return str(hint)
        if answer.shape != right.shape:
            return f"The result has the shape {answer.shape}, but should have {right.shape}."
        return "The shape is right, but the numbers are not. Compare your code with the formula."
    for before, after in zip(original, given, strict=True):
        if isinstance(before, np.ndarray) and not np.array_equal(before, after):
            return (
                "The function changes its argument, as `V -= y` and `V[i] = y` do. Copy it first, "
                "with `V = V.copy()`."
            )
    if not _is_right_again(step, function, data):
        return (
            "It is right for the captions, but not for other inputs. Use only the function's own "
            "arguments, and not the notebook's variables, such as `captions`."
        )
    return None


def _is_right_again(step: int, function: Callable[..., Any], data: Any) -> bool:
    try:
        answer = _numbers(function(*other_arguments(step, data)))
    except (ValueError, IndexError):  # The shapes of an argument and a variable do not fit.
        return False
    return answer is not None and _matches(step, answer, data[f"step{step}_again"])


def _numbers(returned: Any) -> np.ndarray | None:
    try:
        return np.real(np.asarray(returned, dtype=complex))  # `np.linalg.eig` may give complex ones
    except (TypeError, ValueError):
        return None


def _matches(step: int, answer: np.ndarray, expected: np.ndarray) -> bool:
    if answer.shape != expected.shape:
        return False
    signs = (1, -1) if step == 3 else (1,)  # u and -u are both right
    error = min(np.abs(sign * answer - expected).max() for sign in signs)
    return bool(error <= 1e-4 * np.abs(expected).max())
