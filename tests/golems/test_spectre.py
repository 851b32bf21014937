from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import bardo_synth
from apps.golems.spectre import Condition, hue_from, pose_of
from apps.golems.spectre.form import HUE_SPREAD, ROSE_HUE, derive_form
from apps.nfts.portrait import draw_portrait

seeds = st.integers(0, 2**63 - 1)


@given(seeds, seeds)
def test_a_hue_stays_near_rose_and_holds_some_of_its_parents(seed, parents_seed):
    own, parents = hue_from(seed, None), hue_from(parents_seed, None)
    bled = hue_from(seed, parents) - own

    assert abs(own - ROSE_HUE) <= HUE_SPREAD
    assert 0.1 * abs(parents - own) - 0.11 <= abs(bled) <= 0.2 * abs(parents - own) + 0.11


@given(seeds)
def test_the_hollow_is_left_for_the_eyes(seed):
    form = derive_form(seed, ROSE_HUE)

    assert min(np.hypot(dot.x, dot.y) for dot in form.dots) > form.eye_gap + 0.15


def test_every_emotion_and_phase_has_its_own_pose():
    assert len({pose_of(ROSE_HUE, Condition(*both)) for both in product(range(8), range(5))}) == 40


def test_a_portrait_depends_on_the_golem_and_the_occasion_alone():
    moment = bardo_synth.plain_moment()

    def portrait(seed, occasion):
        return draw_portrait(derive_form(seed, ROSE_HUE), moment, occasion).tobytes()

    prints = [portrait(1, occasion) for occasion in ("birth", "death", "achievement", "pressed")]

    assert len({*prints, portrait(2, "death")}) == 5
    assert portrait(1, "death") == prints[1]
