import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import carom.envs

both = pytest.mark.parametrize("name", ["carom/Lander-v0", "carom/Walker-v0"])


@both
@pytest.mark.filterwarnings("error")
def test_it_passes_the_checker(name):
    check_env(gymnasium.make(name, render_mode="rgb_array", levels=8).unwrapped)


@both
def test_a_vector_of_one_plays_as_gymnasium_would_vectorise_it(name):
    modes = ["vector_entry_point", "sync"]
    native, wrapped = (gymnasium.make_vec(name, 1, mode, levels=8, max_episode_steps=70) for mode in modes)
    assert isinstance(native, carom.envs.TaskVectorEnv)
    assert (native.reset(seed=1)[0] == wrapped.reset(seed=1)[0]).all()
    native.action_space.seed(1)
    for _ in range(300):
        actions = native.action_space.sample()
        for ours, theirs in zip(native.step(actions)[:4], wrapped.step(actions)[:4], strict=True):
            assert (ours == theirs).all()


@both
def test_episodes_end_and_restart_alike_on_any_threads_and_in_a_copy(name):
    envs, threaded = (gymnasium.make_vec(name, 8, levels=8, threads=threads) for threads in (1, 2))
    envs.reset(seed=2), threaded.reset(seed=2), envs.action_space.seed(2)
    twin, ended, endings = copy.deepcopy(envs), np.zeros(8, bool), 0
    for _ in range(400):
        actions = envs.action_space.sample()
        observations, rewards, terminated, truncated, _ = envs.step(actions)
        assert observations in envs.observation_space
        assert (observations == threaded.step(actions)[0]).all()
        assert (observations == twin.step(actions)[0]).all()
        assert not rewards[ended].any()
        assert [world.steps == 0 for world in envs.task.worlds] == ended.tolist()
        ended = terminated | truncated
        endings += ended.sum()
    assert endings >= 4


@both
def test_some_are_reset_and_all_are_drawn(name):
    envs = gymnasium.make_vec(name, 2, levels=2, render_mode="rgb_array")
    envs.reset(seed=0)
    envs.step(envs.action_space.sample())
    envs.reset(options={"reset_mask": np.array([False, True])})
    assert [world.steps for world in envs.task.worlds] == [1, 0]
    assert [frame.shape for frame in envs.render()] == [(400, 640, 3)] * 2
    for actions in (np.zeros(3), np.full(envs.action_space.shape, np.nan)):
        with pytest.raises(carom.InvalidError, match="actions"):
            envs.step(actions)


def final_rewards(policy):
    envs = gymnasium.make_vec("carom/Lander-v0", 16, levels=16)
    (observations, _), finals = envs.reset(seed=0), np.full(16, np.nan)
    while np.isnan(finals).any():
        observations, rewards, terminated, truncated, _ = envs.step(policy(*observations.T))
        finals = np.where(np.isnan(finals) & (terminated | truncated), rewards, finals)
    return finals


def test_a_pilot_lands_and_a_free_fall_crashes():
    def pilot(x, y, angle, across, up, spin, left, right):
        lean, sink = np.clip(1.5 * x + 1.2 * across, -0.4, 0.4), -0.1 - 0.4 * y
        return np.column_stack([(0.45 + 4 * (sink - up)) * (1 - left * right), 4 * (angle - lean) + 3 * spin])

    assert (final_rewards(pilot) == 100).mean() > 0.8
    assert (final_rewards(lambda x, *_: np.zeros((len(x), 2))) == -100).all()
