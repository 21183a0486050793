//! Rulings at nine-ball.

use super::*;

fn from(lowest: usize) -> Frame {
    with_balls(Game::Nine, lowest..=9)
}

/// After a dry break, with player 1 at the table.
fn after_the_break() -> Frame {
    let mut frame = racked(Game::Nine);
    assert_turn_ends(hit(1).rails(&[1, 2, 3, 4]).leaving(1, [0.2, 1.0]), &mut frame);
    frame
}

fn push(seen: Seen) -> Seen {
    seen.declaring(Call::PushOut)
}

fn safe(frame: &mut Frame) {
    assert_turn_ends(hit(1).rails(&[1]), frame);
}

#[test]
fn a_rack_is_a_diamond_with_the_one_on_the_spot_and_the_nine_in_the_middle() {
    for seed in 0..50 {
        let balls = Position::racked(Game::Nine, &mut Random::new(seed, 0)).balls;
        let middle = balls[1..=9].iter().map(|at| at.unwrap()).sum::<DVec2>() / 9.0;
        assert!(balls[1].unwrap().distance(FOOT_SPOT) < 1e-4 && balls[9].unwrap().distance(middle) < 1e-4);
        assert!(balls[10..].iter().all(Option::is_none));
    }
}

#[test]
fn a_pot_on_the_break_keeps_the_turn() {
    assert_plays_on(hit(1).pot(5), &mut racked(Game::Nine));
}

#[test]
fn three_balls_to_a_cushion_make_the_break_a_foul() {
    assert_foul(hit(1).rails(&[1, 2, 3, CUE]), &mut racked(Game::Nine), Offence::ClosedBreak);
}

#[test]
fn the_break_must_hit_the_one_first() {
    assert_foul(hit(2).pot(5), &mut racked(Game::Nine), Offence::WrongBallFirst(2));
}

#[test]
fn a_scratch_on_the_break_gives_the_ball_in_hand_anywhere() {
    assert_foul(hit(1).pot(5).pot(CUE), &mut racked(Game::Nine), Offence::Scratch);
}

#[test]
fn the_nine_on_the_break_wins() {
    assert_ends(hit(1).pot(9), &mut racked(Game::Nine), 0, Ending::LastBall);
}

#[test]
fn the_nine_and_a_scratch_on_the_break_spots_the_nine() {
    let ruling = assert_foul(hit(1).pot(9).pot(CUE), &mut racked(Game::Nine), Offence::Scratch);
    assert_eq!(ruling.to_string(), "Foul: the cue ball was potted. The 9 is spotted.");
}

#[test]
fn a_push_out_need_hit_nothing_and_the_opponent_chooses() {
    let mut frame = after_the_break();
    assert_eq!(push(nothing()).at(&mut frame).foul, None);
    assert_eq!((frame.player(), frame.choices()), (0, &[Choice::Play, Choice::Pass][..]));
}

#[test]
fn a_push_out_may_hit_any_ball() {
    assert_eq!(push(hit(7)).at(&mut after_the_break()).foul, None);
}

#[test]
fn a_push_out_can_be_taken_or_passed_back() {
    for (choice, player) in [(Choice::Play, 0), (Choice::Pass, 1)] {
        let mut frame = after_the_break();
        push(nothing()).at(&mut frame);
        choose(&mut frame, choice);
        assert_eq!((frame.player(), frame.phase), (player, Phase::Play));
    }
}

#[test]
fn the_breaker_may_push_out_after_a_pot() {
    let mut frame = racked(Game::Nine);
    hit(1).pot(5).at(&mut frame);
    push(nothing()).at(&mut frame);
    assert_eq!((frame.player(), frame.phase), (1, Phase::PushedOut));
}

#[test]
fn a_pot_on_a_push_out_stays_down_and_does_not_keep_the_turn() {
    let mut frame = after_the_break();
    assert_eq!(push(hit(1).pot(1)).at(&mut frame).points, 0);
    assert!(is_down(&frame, 1) && frame.phase == Phase::PushedOut);
}

#[test]
fn the_nine_on_a_push_out_is_spotted() {
    let mut frame = after_the_break();
    push(hit(1).pot(9)).at(&mut frame);
    assert_eq!((frame.position.balls[9], frame.phase), (Some(FOOT_SPOT), Phase::PushedOut));
}

#[test]
fn a_scratch_on_a_push_out_is_a_foul() {
    assert_foul(push(nothing().pot(CUE)), &mut after_the_break(), Offence::Scratch);
}

#[test]
fn there_is_no_push_out_on_the_break_or_after_a_foul_on_it() {
    let mut frame = racked(Game::Nine);
    assert!(push(nothing()).try_at(&mut frame).is_err());
    nothing().at(&mut frame);
    assert!(push(nothing()).try_at(&mut frame).is_err());
}

#[test]
fn there_is_no_second_push_out_and_no_late_one() {
    for second in [push(nothing()), hit(1).pot(1)] {
        let mut frame = after_the_break();
        second.at(&mut frame);
        assert!(push(nothing()).try_at(&mut frame).is_err());
    }
}

#[test]
fn a_push_out_has_to_be_declared() {
    assert_foul(nothing(), &mut after_the_break(), Offence::NothingHit);
}

#[test]
fn nothing_else_is_called() {
    assert!(hit(1).pot(1).calling(1).try_at(&mut from(1)).is_err());
    assert!(hit(1).pot(1).declaring(Call::Safety).try_at(&mut from(1)).is_err());
}

#[test]
fn a_pot_puts_the_next_lowest_ball_on() {
    let mut frame = with_balls(Game::Nine, [2, 5, 9]);
    assert_plays_on(hit(2).pot(2), &mut frame);
    assert!(frame.position.lie().balls_on().eq([5]));
}

#[test]
fn any_ball_may_drop_once_the_lowest_is_hit() {
    let mut frame = from(3);
    assert_eq!(assert_plays_on(hit(3).pot(7).pot(4).pot(5), &mut frame).to_string(), "Potted the 4, 5 and 7.");
    assert!(frame.position.lie().balls_on().eq([3]));
}

#[test]
fn another_ball_first_is_a_foul_and_its_pots_stay_down() {
    let mut frame = from(3);
    let ruling = assert_foul(hit(4).then(3).pot(3), &mut frame, Offence::WrongBallFirst(4));
    assert_eq!(ruling.to_string(), "Foul: the 4 was hit first, but the 3 was on.");
    assert!(is_down(&frame, 3));
}

#[test]
fn a_split_hit_is_taken_to_be_good() {
    assert_turn_ends(hit(4).at_once(3).rails(&[4]), &mut from(3));
}

#[test]
fn some_ball_must_reach_a_cushion() {
    assert_foul(hit(1), &mut from(1), Offence::NoCushion);
}

#[test]
fn any_ball_may_be_the_one_that_reaches_it() {
    for ball in [CUE, 1, 6] {
        assert_turn_ends(hit(1).rails(&[ball]), &mut from(1));
    }
}

#[test]
fn a_cushion_before_the_hit_does_not_count() {
    assert_foul(nothing().rails(&[CUE]).then(1), &mut from(1), Offence::NoCushion);
}

#[test]
fn a_cushion_at_the_instant_of_the_hit_counts() {
    assert_turn_ends(nothing().rails(&[CUE]).at_once(1), &mut from(1));
}

#[test]
fn a_frozen_ball_has_to_leave_its_cushion_and_come_back() {
    let mut frame = from(1);
    frame.position.balls[1] = Some(dvec2(R, 1.0));
    assert_foul(hit(1).cushion_at(1, [0.0, 1.0]), &mut frame.clone(), Offence::NoCushion);
    assert_turn_ends(hit(1).cushion_at(1, [0.0, 1.0]).cushion_at(1, [0.0, 1.1]), &mut frame);
}

#[test]
fn a_combination_on_the_nine_wins() {
    assert_ends(hit(1).pot(9), &mut from(1), 0, Ending::LastBall);
}

#[test]
fn the_nine_alone_wins() {
    assert_ends(hit(9).pot(9), &mut from(9), 0, Ending::LastBall);
}

#[test]
fn the_nine_on_a_foul_is_spotted() {
    let mut frame = from(1);
    assert_foul(hit(9).pot(9), &mut frame, Offence::WrongBallFirst(9));
    assert_eq!(frame.position.balls[9], Some(FOOT_SPOT));
}

#[test]
fn a_taken_spot_puts_the_nine_just_behind_it() {
    let mut frame = from(8);
    assert_foul(hit(8).pot(9).pot(CUE).leaving(8, FOOT_SPOT), &mut frame, Offence::Scratch);
    assert!(frame.position.balls[9].unwrap().abs_diff_eq(FOOT_SPOT + dvec2(0.0, 2.0 * R), 2e-4));
}

#[test]
fn the_cue_ball_is_lifted_before_the_nine_is_spotted() {
    let mut frame = from(8);
    assert_foul(hit(9).pot(9).leaving(CUE, FOOT_SPOT), &mut frame, Offence::WrongBallFirst(9));
    assert_eq!(frame.position.balls[9], Some(FOOT_SPOT));
}

#[test]
fn three_fouls_in_a_row_lose_after_a_warning() {
    let mut frame = from(1);
    for warned in [false, true] {
        assert_foul(nothing(), &mut frame, Offence::NothingHit);
        safe(&mut frame);
        assert_eq!(frame.is_warned(), warned);
    }
    assert_ends(nothing(), &mut frame, 1, Ending::ThreeFouls);
}

#[test]
fn a_legal_stroke_clears_the_count() {
    let mut frame = Frame { fouls: [2, 0], ..from(1) };
    assert_plays_on(hit(1).pot(2), &mut frame);
    assert_foul(nothing(), &mut frame, Offence::NothingHit);
    assert_eq!(frame.fouls, [1, 0]);
}

#[test]
fn the_opponents_fouls_neither_add_to_the_count_nor_clear_it() {
    let mut frame = from(1);
    for _ in 0..4 {
        assert_foul(nothing(), &mut frame, Offence::NothingHit);
    }
    assert_ends(nothing(), &mut frame, 1, Ending::ThreeFouls);
}

#[test]
fn a_foul_on_the_break_is_the_first_of_three() {
    let mut frame = racked(Game::Nine);
    hit(1).at(&mut frame);
    assert_eq!(frame.fouls, [1, 0]);
}

#[test]
fn partners_take_turns_and_share_their_fouls() {
    let mut frame = Frame { order: [0, 1, 2, 3], ..from(1) };
    assert_eq!([(); 5].map(|()| nothing().at(&mut frame).player), [0, 1, 2, 3, 0]);
    assert_eq!(frame.phase, Phase::Over { winner: 1, ending: Ending::ThreeFouls });
}
