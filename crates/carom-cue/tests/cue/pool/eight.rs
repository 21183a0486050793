//! Rulings at eight-ball.

use carom_cue::pool::{Group, Stage};

use super::*;

fn open() -> Frame {
    with_balls(Game::Eight, 1..=15)
}

/// Player 0 has the solids, and these balls are left.
fn on_solids(numbers: impl IntoIterator<Item = usize>) -> Frame {
    let mut frame = with_balls(Game::Eight, numbers);
    frame.position.group = Some(Group::Solids);
    frame
}

fn on_the_eight() -> Frame {
    on_solids([8, 9, 10])
}

fn broken(seen: Seen) -> (Frame, Ruling) {
    let mut frame = racked(Game::Eight);
    let ruling = seen.at(&mut frame);
    (frame, ruling)
}

fn is_in_the_kitchen(frame: &Frame) -> bool {
    frame.position.lie().can_place(dvec2(0.9, 0.6)) && !frame.position.lie().can_place(dvec2(0.9, 0.635))
}

#[test]
fn a_rack_has_the_eight_in_the_middle_and_a_ball_of_each_group_at_the_corners() {
    for seed in 0..50 {
        let balls = Position::racked(Game::Eight, &mut Random::new(seed, 0)).balls;
        let at = |ball: usize| balls[ball].unwrap() - FOOT_SPOT;
        let corner = |side: f64| (1..=15).find(|&ball| side * at(ball).x > 3.9 * R).and_then(Group::of);
        assert!(at(8).abs_diff_eq(dvec2(0.0, 12f64.sqrt() * R), 1e-3));
        assert_eq!(corner(1.0).unwrap().other(), corner(-1.0).unwrap());
    }
}

#[test]
fn the_break_is_from_behind_the_head_string() {
    assert!(is_in_the_kitchen(&racked(Game::Eight)));
}

#[test]
fn nothing_is_called_on_the_break() {
    assert!(hit(1).pot(1).calling(1).try_at(&mut racked(Game::Eight)).is_err());
}

#[test]
fn a_pot_on_the_break_keeps_the_turn_and_leaves_the_table_open() {
    let mut frame = racked(Game::Eight);
    assert_plays_on(hit(1).pot(3).pot(4), &mut frame);
    assert_eq!(frame.group(0), None);
}

#[test]
fn any_ball_may_be_hit_first_on_the_break() {
    assert_plays_on(hit(8).pot(3), &mut racked(Game::Eight));
}

#[test]
fn four_balls_to_a_cushion_make_a_legal_break() {
    assert_turn_ends(hit(1).rails(&[1, 2, 3, 4]), &mut racked(Game::Eight));
}

#[test]
fn the_cue_ball_and_a_second_bounce_do_not_count_toward_the_four() {
    let (frame, ruling) = broken(hit(1).rails(&[1, 2, 3, 3, CUE]));
    assert!(ruling.illegal_break && ruling.foul.is_none());
    assert_eq!((frame.player(), frame.choices()), (1, &[Choice::Play, Choice::Break, Choice::PassBreak][..]));
}

#[test]
fn an_illegal_break_can_be_accepted() {
    let (mut frame, _) = broken(hit(1));
    choose(&mut frame, Choice::Play);
    assert!(frame.player() == 1 && frame.position.needs_call() && !frame.position.lie().in_hand());
}

#[test]
fn after_an_illegal_break_either_player_can_be_made_to_break() {
    for (choice, breaker) in [(Choice::Break, 1), (Choice::PassBreak, 0)] {
        let (mut frame, _) = broken(nothing());
        choose(&mut frame, choice);
        assert_eq!((frame.player(), frame.position.stage, frame.opener), (breaker, Stage::Break, 0));
    }
}

#[test]
fn an_illegal_break_with_a_scratch_is_accepted_from_the_kitchen() {
    let (mut frame, ruling) = broken(hit(1).pot(CUE));
    assert_eq!((frame.phase, ruling.foul), (Phase::IllegalBreak, Some(Offence::Scratch)));
    choose(&mut frame, Choice::Play);
    assert!(is_in_the_kitchen(&frame));
}

#[test]
fn a_scratch_on_the_break_gives_the_ball_in_hand_only_behind_the_head_string() {
    let (frame, ruling) = broken(hit(1).pot(3).pot(CUE));
    assert_eq!((ruling.foul, frame.player(), frame.phase), (Some(Offence::Scratch), 1, Phase::Play));
    assert!(is_in_the_kitchen(&frame) && is_down(&frame, 3));
}

#[test]
fn from_the_kitchen_a_ball_in_it_cannot_be_hit_directly() {
    let (mut frame, _) = broken(hit(1).pot(3).pot(CUE).leaving(2, [0.3, 0.3]));
    assert_foul(hit(2).pot(2).calling(2), &mut frame, Offence::BehindHeadString(2));
}

#[test]
fn from_the_kitchen_a_ball_in_it_can_be_hit_off_the_foot_cushion() {
    let (mut frame, _) = broken(hit(1).pot(3).pot(CUE).leaving(2, [0.3, 0.3]));
    assert_plays_on(nothing().cushion_at(CUE, [0.6, 2.54]).then(2).pot(2).calling(2), &mut frame);
}

#[test]
fn a_ball_on_the_head_string_is_not_in_the_kitchen() {
    let (mut frame, _) = broken(hit(1).pot(3).pot(CUE).leaving(2, [0.3, 0.635]));
    assert_plays_on(hit(2).pot(2).calling(2), &mut frame);
}

#[test]
fn the_eight_on_the_break_is_spotted_and_the_breaker_chooses() {
    let (mut frame, ruling) = broken(hit(1).pot(8));
    assert_eq!((ruling.spotted, frame.player(), frame.choices()), (Some(8), 0, &[Choice::Play, Choice::Break][..]));
    choose(&mut frame, Choice::Play);
    assert!(!is_down(&frame, 8) && frame.player() == 0 && frame.group(0).is_none());
}

#[test]
fn the_eight_and_a_scratch_on_the_break_give_the_opponent_the_choice() {
    let (mut frame, _) = broken(hit(1).pot(8).pot(CUE));
    assert!(frame.phase == Phase::EightOnBreak && frame.player() == 1 && is_in_the_kitchen(&frame));
    choose(&mut frame, Choice::Break);
    assert_eq!((frame.player(), frame.position.stage), (1, Stage::Break));
}

#[test]
fn a_called_ball_decides_the_groups() {
    let mut frame = open();
    assert_eq!(
        assert_plays_on(hit(11).pot(11).calling(11), &mut frame).to_string(),
        "Potted the 11, and takes the stripes."
    );
    assert_eq!([0, 1].map(|side| frame.group(side)), [Some(Group::Stripes), Some(Group::Solids)]);
}

#[test]
fn on_an_open_table_a_stripe_may_be_hit_to_pot_a_solid() {
    assert_eq!(assert_plays_on(hit(11).pot(2).calling(2), &mut open()).group, Some(Group::Solids));
}

#[test]
fn with_one_of_each_potted_the_call_decides_the_group() {
    let ruling = assert_plays_on(hit(2).pot(11).pot(2).calling(2), &mut open());
    assert_eq!((ruling.group, ruling.points), (Some(Group::Solids), 1));
}

#[test]
fn a_fluke_leaves_the_table_open_and_stays_down() {
    let mut frame = open();
    assert_turn_ends(hit(2).pot(3).calling(2), &mut frame);
    assert!(frame.group(0).is_none() && is_down(&frame, 3));
}

#[test]
fn a_called_ball_with_a_scratch_leaves_the_table_open() {
    let mut frame = open();
    assert_foul(hit(2).pot(2).pot(CUE).calling(2), &mut frame, Offence::Scratch);
    assert!(frame.group(0).is_none() && is_down(&frame, 2));
}

#[test]
fn the_eight_cannot_be_hit_first_on_an_open_table() {
    assert_foul(hit(8).pot(2).calling(2), &mut open(), Offence::WrongBallFirst(8));
}

#[test]
fn on_an_open_table_a_group_that_has_gone_can_be_claimed_for_the_eight() {
    assert_ends(hit(8).pot(8).calling(8), &mut with_balls(Game::Eight, 8..=15), 0, Ending::LastBall);
}

#[test]
fn the_wrong_pocket_ends_the_turn() {
    let seen = hit(2).pot(2).declaring(Call::Pot { ball: 2, pocket: 1 });
    assert_eq!(assert_turn_ends(seen, &mut on_solids(1..=15)).to_string(), "Potted the 2, but the call was not made.");
}

#[test]
fn a_pot_without_a_call_ends_the_turn() {
    assert_turn_ends(hit(2).pot(2), &mut on_solids(1..=15));
}

#[test]
fn a_safety_ends_the_turn_and_its_pot_stays_down() {
    let mut frame = on_solids(1..=15);
    assert_turn_ends(hit(2).pot(2).declaring(Call::Safety), &mut frame);
    assert!(is_down(&frame, 2) && frame.position.group == Some(Group::Stripes));
}

#[test]
fn a_safety_must_still_reach_a_cushion() {
    assert_foul(hit(2).declaring(Call::Safety), &mut on_solids(1..=15), Offence::NoCushion);
}

#[test]
fn an_opponents_ball_may_drop_with_the_called_one() {
    let mut frame = on_solids(1..=15);
    assert_eq!(assert_plays_on(hit(2).pot(12).pot(2).pot(3).calling(2), &mut frame).points, 2);
    assert!(is_down(&frame, 12));
}

#[test]
fn potting_only_an_opponents_ball_is_no_foul() {
    assert_turn_ends(hit(2).pot(12).calling(2), &mut on_solids(1..=15));
}

#[test]
fn an_opponents_ball_first_is_a_foul() {
    assert_foul(hit(12).pot(2).calling(2), &mut on_solids(1..=15), Offence::WrongBallFirst(12));
}

#[test]
fn the_eight_first_is_a_foul_while_the_group_remains() {
    assert_foul(hit(8).rails(&[8]), &mut on_solids([1, 8]), Offence::WrongBallFirst(8));
}

#[test]
fn only_a_ball_on_and_a_real_pocket_can_be_called() {
    let calls = [(12, 0), (8, 0), (CUE, 0), (99, 0), (2, 6)].map(|(ball, pocket)| Call::Pot { ball, pocket });
    for call in calls.into_iter().chain([Call::PushOut]) {
        assert!(hit(2).declaring(call).try_at(&mut on_solids(1..=15)).is_err(), "{call:?}");
    }
}

#[test]
fn hitting_nothing_is_a_foul() {
    assert_foul(nothing().rails(&[CUE]), &mut open(), Offence::NothingHit);
}

#[test]
fn the_last_of_the_group_puts_the_eight_on() {
    let mut frame = on_solids([1, 8, 9]);
    assert_plays_on(hit(1).pot(1).calling(1), &mut frame);
    assert!(frame.position.lie().balls_on().eq([8]));
}

#[test]
fn an_opponent_can_clear_your_group_for_you() {
    let mut frame = on_solids([1, 8, 9]);
    assert_turn_ends(hit(1).pot(9).calling(1), &mut frame);
    assert!(frame.position.lie().balls_on().eq([8]));
}

#[test]
fn the_eight_in_its_pocket_wins() {
    assert_ends(hit(8).pot(9).pot(8).calling(8), &mut on_the_eight(), 0, Ending::LastBall);
}

#[test]
fn the_eight_in_another_pocket_or_on_a_safety_loses() {
    for call in [Call::Pot { ball: 8, pocket: 3 }, Call::Safety] {
        assert_ends(hit(8).pot(8).declaring(call), &mut on_the_eight(), 1, Ending::EightUncalled);
    }
}

#[test]
fn the_eight_with_a_scratch_loses() {
    assert_ends(hit(8).pot(8).pot(CUE).calling(8), &mut on_the_eight(), 1, Ending::EightOnAFoul);
}

#[test]
fn the_eight_off_an_opponents_ball_loses() {
    assert_ends(hit(9).pot(8).calling(8), &mut on_the_eight(), 1, Ending::EightOnAFoul);
}

#[test]
fn a_scratch_that_leaves_the_eight_up_does_not_lose() {
    assert_foul(hit(8).pot(CUE).calling(8), &mut on_the_eight(), Offence::Scratch);
}

#[test]
fn the_eight_with_the_last_of_the_group_loses() {
    assert_ends(hit(1).pot(1).pot(8).calling(1), &mut on_solids([1, 8, 9]), 1, Ending::EightTooSoon);
}

#[test]
fn the_eight_on_an_open_table_loses() {
    assert_ends(hit(1).pot(8).calling(1), &mut open(), 1, Ending::EightTooSoon);
}

#[test]
fn three_fouls_do_not_lose() {
    let mut frame = open();
    for _ in 0..6 {
        assert_foul(nothing(), &mut frame, Offence::NothingHit);
    }
}
