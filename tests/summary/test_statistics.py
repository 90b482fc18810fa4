import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import balanced_accuracy_score

from parsec_text.errors import InputError
from parsec_text.measure.statistics import (
    balanced_change,
    gains,
    holm,
    paired_p_value,
    resample_stratified_sum,
    resample_sum,
)


def test_no_verdict_counts_as_wrong():
    original, compressed = np.array([[1, 0, -1, 0, 1], [0, 1, 0, -1, 1]], np.int8)
    assert gains(np.ones(5, np.int8), original, compressed).tolist() == [-1, 1, 0, 0, 0]


@pytest.mark.parametrize("seed", range(3))
def test_multinomial_draws_match_drawing_every_review(seed):
    generator = np.random.default_rng(seed)
    values = generator.integers(-7, 4, 60)
    plain = generator.choice(values, (20_000, len(values))).sum(axis=1)
    assert stats.ks_2samp(resample_sum(values, seed, 20_000), plain).statistic < 0.02


def test_a_seed_gives_the_same_draws_with_every_version_of_numpy():
    # From these seeds, `default_rng` draws differently in numpy 2.4 and 2.5.
    values = np.repeat([-2, -1, 0, 1, 2], [100, 200, 300, 250, 150])
    assert [resample_sum(values, seed, 2000).sum() for seed in (2, 7)] == [299_631, 301_063]


def test_strata_keep_their_sizes():
    strata = np.repeat([1, -1], [30, 10])
    assert set(resample_stratified_sum(strata, strata, 0, 100)) == {20}


def test_strata_are_drawn_independently():
    values, strata = np.tile([0, 1], 100), np.repeat([1, -1], 100)
    assert resample_stratified_sum(values, strata, 0, 20_000).var() == pytest.approx(50, rel=0.05)


@pytest.mark.filterwarnings("ignore:y_pred contains classes not in y_true")
@pytest.mark.parametrize("seed", range(5))
def test_balanced_change_agrees_with_scikit_learn(seed):
    generator = np.random.default_rng(seed)
    labels = generator.choice([1, -1], 300, p=[0.9, 0.1])
    original, compressed = generator.integers(-1, 2, (2, 300))
    result = balanced_change(labels, original, compressed, resamples=500)
    before, after = (100 * balanced_accuracy_score(labels, v) for v in (original, compressed))
    assert (result.original, result.compressed) == pytest.approx((before, after))
    assert result.change.value == pytest.approx(after - before)
    assert result.change.low < result.change.value < result.change.high
    assert result.agreement == pytest.approx(100 * np.mean(original == compressed))
    assert result.classes[-1].n == np.sum(labels == -1)
    assert result.classes[-1].compressed == pytest.approx(100 * np.mean(compressed[labels < 0] < 0))


def test_intervals_cover_the_truth_95_times_in_100():
    generator = np.random.default_rng(0)
    labels = np.repeat([1, -1], [600, 200])
    covered = 0
    for seed in range(400):
        lost = generator.random(800) < np.where(labels > 0, 0.1, 0.3)
        result = balanced_change(labels, labels, labels * ~lost, seed=seed, resamples=500)
        covered += result.change.low <= -20 <= result.change.high
    assert 0.92 <= covered / 400 <= 0.98


def test_one_class_is_refused_by_name():
    with pytest.raises(InputError, match="no review is negative"):
        balanced_change(*np.ones((3, 4), int))


@pytest.mark.parametrize("labels", [[1, 3], [1, -1, 1]])
def test_labels_that_do_not_fit_are_refused(labels):
    with pytest.raises(ValueError, match="label"):
        balanced_change(np.array(labels), np.ones(2, int), np.ones(2, int))


def test_p_value_is_mcnemars_for_one_analyser():
    differences = np.repeat([1, -1, 0], [121, 59, 134])
    assert paired_p_value(differences) == pytest.approx(stats.chi2.sf(62**2 / 180, 1))
    assert paired_p_value(np.zeros(9, int)) == 1


def test_p_value_is_close_to_flipping_signs():
    generator = np.random.default_rng(1)
    differences = generator.integers(-7, 9, 300)
    flipped = generator.choice([-1, 1], (20_000, 300)) @ differences
    by_flipping = np.mean(np.abs(flipped) >= abs(differences.sum()))
    assert paired_p_value(differences) == pytest.approx(by_flipping, abs=0.01)


def test_holm_steps_down_and_keeps_the_order():
    corrected = holm(np.array([0.04, 0.01, 0.03, 0.005, 0.6, 0.7]))
    assert corrected == pytest.approx([0.12, 0.05, 0.12, 0.03, 1, 1])
