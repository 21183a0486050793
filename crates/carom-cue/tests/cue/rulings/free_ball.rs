use carom_cue::snooker::Choice;

use super::*;
use crate::R;

fn free(mut frame: Frame) -> Frame {
    frame.position.free_ball = true;
    frame
}

/// The cue ball at (1.4, 1.5) sees the left edge of the red at (1.4, 2.5), and the pink hides the right.
fn half_hidden() -> Frame {
    let mut frame = with_reds(1);
    put(&mut frame, PINK, [1.47, 2.0]);
    frame
}

#[test]
fn one_hidden_edge_gives_a_free_ball() {
    let mut frame = half_hidden();
    assert!(nothing().on(&mut frame).gives_free_ball);
    assert_eq!(frame.position.nominations().collect::<Vec<_>>(), Colour::SPOTTED);
    assert!(!nothing().leaving(PINK, [1.485, 2.0]).on(&mut half_hidden()).gives_free_ball);
    assert!(!hit(RED).on(&mut half_hidden()).gives_free_ball, "there was no foul");
}

#[test]
fn reds_do_not_snooker_reds() {
    let mut frame = with_reds(3);
    put(&mut frame, RED_2, [1.4 - R, 2.4]);
    put(&mut frame, RED + 2, [1.4 + R, 2.4]);
    assert!(!nothing().on(&mut frame).gives_free_ball);
}

#[test]
fn a_jaw_does_not_snooker() {
    let in_the_jaws = nothing().leaving(CUE, [0.005, 1.7845]).leaving(RED, [R, 2.5]);
    assert!(!in_the_jaws.on(&mut with_reds(1)).gives_free_ball);
}

#[test]
fn in_hand_the_whole_d_must_be_snookered() {
    let in_off = hit(RED).pot(CUE).leaving(RED, [0.889, 3.0]);
    assert!(!in_off.clone().leaving(PINK, [0.889, 2.0]).on(&mut with_reds(1)).gives_free_ball);
    assert!(in_off.leaving(PINK, [0.889, 2.9]).on(&mut with_reds(1)).gives_free_ball);
}

#[test]
fn a_free_ball_is_worth_a_red_and_comes_back() {
    let mut frame = free(with_reds(3));
    assert_scores(&hit(BLACK).pot(BLACK).naming(BLACK).on(&mut frame), 1);
    assert!(is_spotted(&frame, BLACK) && frame.position.on == On::Colour && !frame.position.free_ball);
}

#[test]
fn a_free_ball_and_a_red_score_two() {
    assert_scores(&hit(BLACK).pot(BLACK).pot(RED).naming(BLACK).on(&mut free(with_reds(3))), 2);
}

#[test]
fn an_in_off_from_a_free_black_costs_four() {
    assert_foul(&hit(BLACK).pot(CUE).naming(BLACK).on(&mut free(with_reds(3))), 4, Offence::InOff);
}

#[test]
fn the_free_ball_must_be_hit_first_or_together_with_the_ball_on() {
    let ruling = hit(RED).naming(BLACK).on(&mut free(with_reds(3)));
    assert_foul(&ruling, 4, Offence::WrongBallFirst(Colour::Red));
    assert!(ruling.to_string().contains("a red was hit first, but the black was the free ball"));
    assert_scores(&hit(RED).at_once(BLACK).naming(BLACK).on(&mut free(with_reds(3))), 0);
}

#[test]
fn after_a_free_ball_the_same_colour_is_on() {
    let mut frame = free(down_to(YELLOW));
    assert_scores(&hit(PINK).pot(PINK).naming(PINK).on(&mut frame), 2);
    assert!(is_spotted(&frame, PINK) && frame.position.colour_on() == Some(Colour::Yellow));
}

#[test]
fn a_free_ball_and_the_colour_on_score_once() {
    let mut frame = free(down_to(YELLOW));
    assert_scores(&hit(PINK).pot(PINK).pot(YELLOW).naming(PINK).on(&mut frame), 2);
    assert!(is_spotted(&frame, PINK) && frame.position.colour_on() == Some(Colour::Green));
}

#[test]
fn a_free_ball_may_knock_in_the_colour_on() {
    let mut frame = free(down_to(GREEN));
    assert_scores(&hit(PINK).pot(GREEN).naming(PINK).on(&mut frame), 3);
    assert_eq!(frame.position.colour_on(), Some(Colour::Brown));
}

fn behind_the_black() -> Seen {
    hit(BLACK).naming(BLACK).leaving(CUE, [0.889, 3.3])
}

#[test]
fn a_snooker_behind_the_free_ball_is_a_foul() {
    let ruling = behind_the_black().on(&mut free(down_to(BLUE)));
    assert_foul(&ruling, 5, Offence::SnookerBehindFreeBall(Colour::Black));
    assert!(ruling.gives_free_ball && !ruling.miss);
    assert_scores(&hit(PINK).naming(PINK).leaving(CUE, [0.889, 3.3]).on(&mut free(down_to(BLUE))), 0);
}

#[test]
fn a_snooker_behind_the_free_ball_is_fair_with_two_balls_left() {
    assert_scores(&behind_the_black().on(&mut free(down_to(PINK))), 0);
}

#[test]
fn an_offender_who_plays_again_has_no_free_ball() {
    for choice in [Choice::Pass, Choice::Restore] {
        let mut frame = half_hidden();
        nothing().on(&mut frame);
        frame.choose(choice).unwrap();
        assert!(frame.player() == 0 && !frame.position.free_ball);
    }
}

#[test]
fn a_free_ball_adds_to_the_points_remaining_but_only_for_the_striker() {
    for (mut frame, without, with) in [(with_reds(13), 131, 139), (down_to(GREEN), 25, 28)] {
        assert_eq!(frame.position.points_remaining(), without);
        frame.position.free_ball = true;
        assert_eq!(frame.position.points_remaining(), with);
        assert!(!Frame { scores: [0, with], ..frame.clone() }.needs_penalty_points());
        assert!(Frame { scores: [with, 0], ..frame }.needs_penalty_points());
    }
}
