"""Learns to land by the cross-entropy method, with NumPy alone, and films the result as `lander.gif` (with Pillow).

Each generation tries 256 linear policies at once, one in each world, and breeds the next from the best.
"""

import gymnasium
import numpy as np
from numpy.typing import NDArray

import carom.envs

POPULATION, ELITE = 256, 24


def act(weights: NDArray[np.float64], observations: NDArray[np.float32]) -> NDArray[np.float64]:
    """A linear policy with a bias, for one agent or for each of a batch."""
    actions: NDArray[np.float64] = np.einsum("...o,...oa->...a", observations, weights[..., :-1, :])
    return actions + weights[..., -1, :]


def play(envs: carom.envs.TaskVectorEnv, weights: NDArray[np.float64], seed: int) -> tuple[NDArray[np.float64], float]:
    """Plays an episode in each world. Returns the scores, and the share that landed on the pad."""
    observations, _ = envs.reset(seed=seed)
    scores, playing, landings = np.zeros(envs.num_envs), np.ones(envs.num_envs, bool), 0
    while playing.any():
        observations, rewards, terminated, truncated, _ = envs.step(act(weights, observations))
        scores += playing * rewards
        landings += int(np.sum(playing & terminated & (rewards == carom.envs.lander.PRIZE)))
        playing &= ~(terminated | truncated)
    return scores, landings / envs.num_envs


def learn(generations: int = 15, seed: int = 0) -> tuple[NDArray[np.float64], float]:
    """Returns a policy, and the share of new episodes in which it lands on the pad."""
    envs = carom.envs.LanderVectorEnv(POPULATION, max_episode_steps=500)
    random, mean, spread = np.random.default_rng(seed), np.zeros((9, 2)), np.full((9, 2), 2.0)
    for generation in range(generations):
        weights = random.normal(mean, spread, (POPULATION, *mean.shape))
        # Two episodes each, since one rewards luck.
        scores = (play(envs, weights, seed=2 * generation)[0] + play(envs, weights, seed=2 * generation + 1)[0]) / 2
        best = weights[np.argsort(scores)[-ELITE:]]
        # The extra noise dies away, and until then keeps the search from settling too soon.
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.3 * (1 - generation / generations)
        print(f"generation {generation:2}: mean score {scores.mean():6.1f}")
    return mean, play(envs, mean, seed=2 * generations)[1]


def film(weights: NDArray[np.float64], path: str) -> None:
    """Writes one episode as a GIF."""
    from PIL import Image

    env = gymnasium.make("carom/Lander-v0", render_mode="rgb_array_list")
    (observation, _), over = env.reset(seed=0), False
    while not over:
        observation, _, terminated, truncated, _ = env.step(act(weights, observation))
        over = terminated or truncated
    first, *rest = map(Image.fromarray, np.asarray(env.render())[::2])
    first.save(path, save_all=True, append_images=rest, duration=40, loop=0)


if __name__ == "__main__":
    policy, success = learn()
    print(f"The policy lands on the pad in {success:.0%} of {POPULATION} new episodes.")
    film(policy, "lander.gif")
