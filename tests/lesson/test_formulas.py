"""Every displayed formula of the lesson, checked with numbers. A new formula needs a new check."""

import re

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize
from scipy.special import softmax
from scipy.stats import pearsonr
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from sif_core import SIF, WordVectors
from sif_core.method import algorithm, weights
from sif_paper import cooccurrence, generative
from sif_ui.lesson.text import STEPS, read_step

CHECKED = set()
RANDOM = np.random.default_rng(0)
D, ALPHA, BETA, Z = 6, 0.3, 0.6, 50.0
A = (1 - ALPHA) / (ALPHA * Z)
V = RANDOM.normal(size=(40, D))  # word vectors
P = 1 / np.arange(1, 41) / (1 / np.arange(1, 41)).sum()
WORDS = WordVectors([f"w{i}" for i in range(40)], V)
S = np.array([0, 3, 3, 17, 39])  # a sentence, with a repeated word
V_S = np.mean([A / (A + P[w]) * V[w] for w in S], axis=0)
C0 = np.eye(D)[0]
CLOUD = RANDOM.normal(size=(30, D)) + 2  # some sentence vectors
TOPICS = RANDOM.normal(0.2, 1, size=(30, D)) * (1 - C0)  # at right angles to c₀


def checks(*formulas):
    CHECKED.update(formulas)
    return lambda test: test


def unit(x):
    return x / np.linalg.norm(x, axis=-1, keepdims=True)


def cos(x, y):
    return unit(x) @ unit(y)


def best_direction(score):
    """The direction with the highest score, by a general optimiser."""
    return unit(minimize(lambda x: -score(unit(x)), np.ones(D), jac="3-point", tol=1e-10).x)


def gradient(function, at):
    return np.array([function(at + h) - function(at - h) for h in 1e-6 * np.eye(D)]) / 2e-6


def f(w, c):
    return np.log(ALPHA * P[w] + (1 - ALPHA) * np.exp(c @ V[w]) / Z)


def second_moment(rows):
    return np.mean([np.outer(row, row) for row in rows], axis=0)


def test_every_displayed_formula_has_a_check():
    lesson = "\n".join(block.text for code in STEPS for block in read_step(code, "en").blocks)
    assert set(re.findall(r"\$\$\n(.*?)\n\$\$", lesson, re.DOTALL)) == CHECKED


@checks(
    r"\langle x, y \rangle = x^\top y = \sum_i x_i y_i",
    r"\cos(x, y) = \frac{\langle x, y \rangle}{\|x\| \, \|y\|}",
)
def test_the_cosine():
    x, y = V[:2]
    inner = sum(x[i] * y[i] for i in range(D))
    assert inner == approx(x.T @ y)
    assert inner / np.sqrt(x @ x) / np.sqrt(y @ y) == approx(cosine_similarity([x], [y])[0, 0])


@checks(
    r"\text{weight}(w) = \frac{a}{a + p(w)}",
    r"v_s = \frac{1}{|s|} \sum_{w \in s} \text{weight}(w) \, v_w",
)
def test_the_weighted_average_is_the_librarys():
    model = SIF(WORDS, "zipf", a=A, n_components=0)
    assert model.fit_transform([" ".join(f"w{w}" for w in S)])[0] == approx(V_S, abs=1e-6)


@checks(
    r"E(x) = \frac{1}{n} \sum_s \langle x, v_s \rangle^2",
    r"u = \underset{\|x\| = 1}{\text{arg max}} \; E(x)",
    r"M = \frac{1}{n} \sum_s v_s v_s^\top \qquad E(x) = x^\top M x",
)
def test_the_direction_with_most_energy_is_the_first_singular_vector_and_eigenvector():
    def energy(x):
        return np.mean((CLOUD @ x) ** 2)

    u, moment = best_direction(energy), second_moment(CLOUD)
    values, vectors = np.linalg.eigh(moment)
    assert u == approx(algorithm.first_singular_vector(CLOUD), abs=1e-5)
    assert abs(u @ TruncatedSVD(1).fit(CLOUD).components_[0]) == approx(1)
    assert (abs(u @ vectors[:, -1]), energy(u)) == approx((1, values[-1]))
    assert energy(unit(V[0])) == approx(unit(V[0]) @ moment @ unit(V[0]))


@checks(
    r"e_s = v_s - \langle u, v_s \rangle \, u = v_s - u u^\top v_s",
    r"\cos(v_1, v_2) = \cos \theta_1 \cos \theta_2 + \sin \theta_1 \sin \theta_2 \cos \phi",
)
def test_removal_and_the_two_terms_of_a_cosine():
    u = algorithm.first_singular_vector(CLOUD)
    for pair in (CLOUD[:2], V[:2]):
        left = [v - (u @ v) * u for v in pair]
        assert left[0] == approx(pair[0] - np.outer(u, u) @ pair[0])
        assert np.array(left) == approx(algorithm.remove(pair, u))
        angles = np.arccos(unit(pair) @ u)
        assert cos(*pair) == approx(np.cos(angles).prod() + np.sin(angles).prod() * cos(*left))


@checks(
    r"\Pr[w \mid c] = \frac{e^{\langle c, v_w \rangle}}{Z}",
    r"Z = \sum_w e^{\langle c, v_w \rangle}",
    r"\log \Pr[s \mid c] = \sum_{w \in s} \langle c, v_w \rangle - |s| \log Z",
)
def test_the_log_linear_model():
    c = unit(V[5])
    z, probabilities = np.exp(V @ c).sum(), softmax(V @ c)
    assert np.exp(V @ c) / z == approx(probabilities)
    assert np.log(probabilities[S].prod()) == approx((V[S] @ c).sum() - len(S) * np.log(z))


@checks(r"\langle c, g \rangle \le \|c\| \, \|g\|")
def test_with_a_constant_z_the_likeliest_discourse_points_along_the_sum():
    g = V[S].sum(axis=0)
    assert (unit(V) @ g < np.linalg.norm(g)).all()
    assert best_direction(lambda c: np.log(np.exp(V[S] @ c) / Z).sum()) == approx(unit(g), abs=1e-5)


@checks(
    r"\Pr[w \mid c] = \alpha \, p(w) + (1 - \alpha) \frac{e^{\langle c, v_w \rangle}}{Z}",
    r"c = \beta \, c_0 + (1 - \beta) \, c_s",
)
def test_the_smoothed_model_is_the_one_that_is_simulated():
    c = BETA * C0 + (1 - BETA) * TOPICS[0]
    expected = ALPHA * P + (1 - ALPHA) * softmax(V @ c)
    simulated = generative.emission(generative.World(WORDS, P, C0), TOPICS[:1], ALPHA, BETA)
    assert expected.sum() == approx(1)
    assert simulated.probabilities[0] == approx(expected, rel=1e-5)


@checks(
    r"f_w(c) = \log [\alpha \, p(w) + (1 - \alpha) \, e^{\langle c, v_w \rangle} / Z]",
    r"\nabla f_w(c) = \frac{(1 - \alpha) \, e^{\langle c, v_w \rangle} / Z}"
    r"{\alpha \, p(w) + (1 - \alpha) \, e^{\langle c, v_w \rangle} / Z} \, v_w",
    r"\nabla f_w(0) = \frac{(1 - \alpha) / Z}{\alpha \, p(w) + (1 - \alpha) / Z} \, v_w",
    r"a = \frac{1 - \alpha}{\alpha Z}",
    r"\nabla f_w(0) = \frac{a}{a + p(w)} \, v_w",
)
@pytest.mark.parametrize("w", [0, 39])
def test_the_gradient_by_finite_differences(w):
    c = unit(V[5])
    by_discourse = (1 - ALPHA) * np.exp(c @ V[w]) / Z
    at_c, at_zero = (gradient(lambda c: f(w, c), at) for at in (c, np.zeros(D)))
    assert f(w, c) == approx(generative.log_likelihood(c @ V[w], P[w], ALPHA, Z))
    assert at_c == approx(by_discourse / (ALPHA * P[w] + by_discourse) * V[w], abs=1e-7)
    assert at_zero == approx((1 - ALPHA) / Z / (ALPHA * P[w] + (1 - ALPHA) / Z) * V[w], abs=1e-7)
    assert at_zero == approx(A / (A + P[w]) * V[w], abs=1e-7)
    assert generative.theory_a(ALPHA, Z) == approx(A)


@checks(r"\text{weight}(w) = \frac{(1 - \alpha) / Z}{(1 - \alpha) / Z + \alpha \, p(w)}")
def test_the_weight_is_the_probability_that_a_word_came_from_the_discourse():
    random, n = np.random.default_rng(1), 400_000
    by_chance = random.random(n) < ALPHA
    drawn = np.where(by_chance, random.choice(40, n, p=P), random.integers(40, size=n))
    a = (1 - ALPHA) / (ALPHA * 40)  # At c = 0, Z is the number of words.
    assert [1 - by_chance[drawn == w].mean() for w in S] == approx(a / (a + P[S]), abs=0.02)
    assert approx(a / (a + P)) == (1 - ALPHA) / 40 / ((1 - ALPHA) / 40 + ALPHA * P)


@checks(
    r"f_w(c) \approx f_w(0) + \langle c, \nabla f_w(0) \rangle",
    r"\sum_{w \in s} f_w(c) \approx \sum_{w \in s} f_w(0) + |s| \, \langle c, v_s \rangle",
)
def test_the_tangents_error_is_of_second_order_and_its_maximum_is_the_weighted_average():
    def total(c):
        return sum(f(w, c) for w in S)

    def errors(length):
        c, zero = length * unit(V[5]), np.zeros(D)
        one = f(3, c) - f(3, zero) - c @ (A / (A + P[3]) * V[3])
        return np.array([one, total(c) - total(zero) - len(S) * c @ V_S])

    assert errors(0.01) / errors(0.001) == approx(100, rel=0.02)
    assert best_direction(lambda c: 1000 * total(c / 1000)) == approx(unit(V_S), abs=2e-3)


@checks(
    r"v_s = \beta \, c_0 + (1 - \beta) \, c_s",
    r"\begin{array}{l} M = \beta^2 c_0 c_0^\top + (1 - \beta)^2 C \\ "
    r"\qquad + \beta (1 - \beta) (c_0 m^\top + m c_0^\top) \end{array}",
    r"M = \beta^2 c_0 c_0^\top + (1 - \beta)^2 C",
    r"M c_0 = \beta^2 c_0",
)
def test_the_second_moment_with_and_without_a_shared_topic():
    def two_terms(topics):
        return BETA**2 * np.outer(C0, C0) + (1 - BETA) ** 2 * second_moment(topics)

    m = TOPICS.mean(axis=0)
    shared, cancelled = (second_moment(BETA * C0 + (1 - BETA) * t) for t in (TOPICS, TOPICS - m))
    third_term = BETA * (1 - BETA) * (np.outer(C0, m) + np.outer(m, C0))
    assert shared == approx(two_terms(TOPICS) + third_term)
    assert cancelled == approx(two_terms(TOPICS - m))
    assert cancelled @ C0 == approx(BETA**2 * C0)
    assert shared @ C0 != approx(BETA**2 * C0, abs=0.01)


@checks(
    r"\beta^2 > (1 - \beta)^2 \lambda_1",
    r"v_s - \langle c_0, v_s \rangle \, c_0 = (1 - \beta) \, c_s",
)
def test_u_is_c0_just_above_the_threshold_and_a_topic_just_below_it():
    topics = TOPICS - TOPICS.mean(axis=0)
    root = np.sqrt(np.linalg.eigvalsh(second_moment(topics))[-1])
    for margin, cosine in ((0.001, 1), (-0.001, 0)):
        beta = root / (1 + root) + margin
        v = beta * C0 + (1 - beta) * topics
        assert (beta**2 > (1 - beta) ** 2 * root**2) == (margin > 0)
        assert abs(algorithm.first_singular_vector(v) @ C0) == approx(cosine, abs=1e-9)
        assert algorithm.remove(v, C0) == approx((1 - beta) * topics)


@checks(r"r = \cos(x - \bar{x}, \; y - \bar{y})")
def test_pearsons_r():
    x, y = CLOUD.T[:2]
    assert cos(x - x.mean(), y - y.mean()) == approx(pearsonr(x, y).statistic)


@checks(r"M = S + \mu \mu^\top")
def test_what_centring_takes_from_the_second_moment():
    mean = CLOUD.mean(axis=0)
    assert second_moment(CLOUD) == approx(np.cov(CLOUD.T, bias=True) + np.outer(mean, mean))


@checks(r"\sum_s \| v_s - \langle x, v_s \rangle \, y \|^2")
def test_the_best_autoencoders_error_is_the_embedding():
    def errors(both):
        return CLOUD - np.outer(CLOUD @ both[:D], both[D:])

    best = minimize(lambda both: (errors(both) ** 2).sum(), V[:2].ravel()).x
    u = algorithm.first_singular_vector(CLOUD)
    assert errors(best) == approx(algorithm.remove(CLOUD, u), abs=1e-4)


@checks(r"\Pr[c \mid s] = \frac{\Pr[s \mid c] \, \Pr[c]}{\Pr[s]}")
def test_bayes_rule_against_counting():
    random, prior = np.random.default_rng(2), np.array([0.8, 0.2])
    likelihood = np.array([0.1, 0.7])  # of one sentence, under two discourses
    c = random.choice(2, 200_000, p=prior)
    said = random.random(len(c)) < likelihood[c]
    expected = likelihood * prior / (likelihood @ prior)
    assert np.bincount(c[said]) / said.sum() == approx(expected, abs=0.01)


@checks(r"\text{IDF}(w) = \log \frac{1 + N}{1 + N_w}")
def test_idf():
    n_w, theirs = np.array([3, 1, 2]), TfidfVectorizer().fit(["aa bb", "aa cc", "aa cc cc"]).idf_
    assert np.log((1 + 3) / (1 + n_w)) == approx(theirs - 1)  # scikit-learn adds 1
    assert weights.idf(n_w, 3) == approx(theirs - 1)


@checks(r"q(w) = \min(1, \sqrt{10^{-5} / p(w)})", r"\sum_w q(w) \, v_w")
def test_the_expected_sum_under_subsampling():
    p = np.array([1e-6, 4e-5, 1e-3])
    q = np.minimum(1, np.sqrt(1e-5 / p))
    kept = np.random.default_rng(3).random((100_000, 3)) < q
    assert weights.subsampling_weight(p) == approx(q)
    assert (kept @ V[:3]).mean(axis=0) == approx(q @ V[:3], abs=0.02)


@checks(
    r"\text{PMI}(w, w') = \log \frac{p(w, w')}{p(w) \, p(w')}",
    r"\text{PMI}(w, w') \approx \frac{\langle v_w, v_{w'} \rangle}{d}",
)
def test_pmi_of_two_words_from_one_discourse():
    assert cooccurrence.pmi(np.array([[0, 1]]), 2)[0, 1] == approx(np.log(0.5 / (0.5 * 0.5)))
    random, d = np.random.default_rng(4), 50
    vectors = random.normal(size=(1000, d))
    given_c = softmax(unit(random.normal(size=(20_000, d))) @ vectors.T, axis=1)[:, :60]
    p, joint = given_c.mean(axis=0), given_c.T @ given_c / len(given_c)
    pairs = np.triu_indices(60, 1)
    inner, pmi = (vectors @ vectors.T)[pairs] / d, np.log(joint / np.outer(p, p))[pairs]
    assert pearsonr(inner, pmi).statistic > 0.97
    assert np.polyfit(inner, pmi, 1)[0] == approx(1, abs=0.1)
