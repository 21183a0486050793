"""Has pooltool's referees rule on the shots that the `pool_rulings` example prints, and compares their rulings.

Both referees see the same events, so only the rules are compared. It fails if a difference has no known cause.
"""

import json
import sys
from collections import Counter
from typing import Any, NamedTuple

import pooltool as pt
from pooltool.constants import pocketed, stationary
from pooltool.events import Agent, AgentType, Event, EventType
from pooltool.ruleset import get_ruleset
from pooltool.ruleset.datatypes import ShotInfo
from pooltool.ruleset.eight_ball import BallGroup

Json = dict[str, Any]

TABLE = pt.Table.default()


class Outcome(NamedTuple):
    """What a ruling means for the players. What no longer matters once the rack is over is left out."""

    winner: str | None = None
    legal: bool | None = None
    plays_on: bool | None = None
    next_on: tuple[str, ...] = ()


def name(ball: int) -> str:
    return str(ball) if ball else "cue"


def event_of(event: Json) -> Event:
    balls = [Agent(name(ball), AgentType.BALL) for ball in event.get("balls", [event.get("ball")])]
    kind, others = {
        "strike": (EventType.NONE, []),
        "ball": (EventType.BALL_BALL, []),
        "cushion": (EventType.BALL_LINEAR_CUSHION, [Agent("cushion", AgentType.LINEAR_CUSHION_SEGMENT)]),
        "pot": (EventType.BALL_POCKET, [Agent(f"pocket {event.get('pocket')}", AgentType.POCKET)]),
    }[event["type"]]
    return Event(kind, (*balls, *others), event["time"])


def system_of(shot: Json) -> pt.System:
    """The shot as pooltool would have left it: its events, and which balls were up before it and after."""
    position = shot["before"]["position"]
    balls = {}
    for number, at in enumerate(position["balls"][: 16 if position["game"] == "eight" else 10]):
        ball = balls[name(number)] = pt.Ball.create(name(number))
        was_down = number > 0 and at is None
        for is_down in (was_down, was_down or number in shot["ruling"]["potted"]):
            ball.state.s = pocketed if is_down else stationary
            ball.history.add(ball.state.copy())
    return pt.System(pt.Cue(cue_ball_id="cue"), TABLE, balls, events=[event_of(event) for event in shot["events"]])


def group_on(position: Json) -> BallGroup:
    if position["group"] is None:
        return BallGroup.UNDECIDED
    group = BallGroup[position["group"].upper()]
    return group if any(position["balls"][int(ball)] for ball in group.balls) else BallGroup.EIGHT


def on(position: Json) -> tuple[str, ...]:
    """The balls on, as pooltool lists them."""
    if position["game"] == "eight":
        return tuple(group_on(position).balls)
    return (next(name(ball) for ball, at in enumerate(position["balls"]) if ball and at),)


def pooltools(shot: Json) -> Outcome:
    position, call = shot["before"]["position"], shot["ruling"]["call"] or {}
    game_type = pt.GameType.EIGHTBALL if position["game"] == "eight" else pt.GameType.NINEBALL
    game = get_ruleset(game_type)([pt.Player("striker"), pt.Player("opponent")])
    game.shot_number = int(position["stage"] != "break")
    game.shot_constraints.hittable = on(position)
    if position["game"] == "eight" and game.shot_number:
        # pooltool has no safety call. A call for a pocket that does not exist comes to the same.
        game.shot_constraints.call_shot = True
        game.shot_constraints.ball_call = name(call["ball"]) if "ball" in call else on(position)[0]
        game.shot_constraints.pocket_call = f"pocket {call.get('pocket')}"
    # Its count of points, which is not compared, looks back at the shot before.
    game.shot_info = ShotInfo(game.active_player, True, "", False, False, None, Counter())
    system = system_of(shot)
    game.process_shot(system)
    info = game.shot_info
    if info.game_over:
        return Outcome(winner=info.winner.name)
    # It spots the 9 only in the balls' states, and then looks for the lowest ball in their histories.
    for ball in system.balls.values():
        ball.history.add(ball.state.copy())
    return Outcome(None, info.legal, not info.turn_over, game.next_shot_constraints(system).hittable)


def caroms(shot: Json) -> Outcome:
    ruling, after = shot["ruling"], shot["after"]
    if after["phase"]["type"] == "over":
        return Outcome(winner="striker" if after["phase"]["winner"] == ruling["player"] else "opponent")
    legal = not ruling["foul"] and not ruling["illegalBreak"]
    return Outcome(None, legal, after["order"][after["turn"]] == ruling["player"], on(after["position"]))


def cause(shot: Json) -> str | None:
    """The rule of the WPA's that this shot calls on, among those that pooltool does not have."""
    ruling, position = shot["ruling"], shot["before"]["position"]
    foul, is_break = (ruling["foul"] or {}).get("type"), position["stage"] == "break"
    causes = {
        "a push out": ruling["call"] == {"type": "pushOut"},
        "a third foul": ruling["ending"] == "threeFouls",
        "the 8 on the break": is_break and ruling["spotted"] == 8,
        "a nine-ball break that missed the 1": is_break and foul in ("wrongBallFirst", "nothingHit"),
        "a ball hit from behind the head string": foul == "behindHeadString",
        "a split hit": len(ruling["firstHit"]) > 1,
        "a frozen ball": foul == "noCushion" and shot["events"][-1]["type"] == "cushion",
        "the 8 on an open table with a group gone": not is_break and 8 in ruling["on"] and len(ruling["on"]) > 1,
    }
    return next((words for words, applies in causes.items() if applies), None)


def main() -> int:
    tally: Counter[tuple[str, str]] = Counter()
    for line in sys.stdin:
        shot = json.loads(line)
        ours, theirs = caroms(shot), pooltools(shot)
        verdict = "agree" if ours == theirs else cause(shot)
        if verdict is None:
            print(f"Carom: {ours}\npooltool: {theirs}\n{shot['ruling']}\n")
        tally[shot["before"]["position"]["game"], verdict or "unexplained"] += 1
    for (game, words), count in sorted(tally.items()):
        print(f"{game:6}{count:6}  {words}")
    return int(not tally or any(words == "unexplained" for _, words in tally))


if __name__ == "__main__":
    sys.exit(main())
