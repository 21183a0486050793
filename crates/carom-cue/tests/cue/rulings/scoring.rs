use carom_cue::snooker::Choice;

use super::*;
use crate::R;

#[test]
fn two_reds_score_two_and_one_colour_follows() {
    let mut frame = with_reds(3);
    let ruling = hit(RED).pot(RED).pot(RED_2).on(&mut frame);
    assert_scores(&ruling, 2);
    assert_eq!(ruling.to_string(), "2 points for 2 reds.");
    assert_eq!((frame.position.on, frame.player(), frame.position.points_remaining()), (On::Colour, 0, 42));
    assert_scores(&hit(BLUE).pot(BLUE).naming(BLUE).on(&mut frame), 5);
    assert_eq!((frame.position.on, frame.scores, frame.current_break), (On::Red, [7, 0], 7));
}

#[test]
fn a_red_and_the_blue_together_are_a_foul() {
    let mut frame = with_reds(3);
    let ruling = hit(RED).pot(RED).pot(BLUE).on(&mut frame);
    assert_foul(&ruling, 5, Offence::WrongBallPotted(Colour::Blue));
    assert_eq!(ruling.to_string(), "Foul, 5 away: the blue was potted, but a red was on.");
    assert!(is_spotted(&frame, BLUE) && is_down(&frame, RED));
    assert_eq!((frame.scores, frame.choices()), ([0, 5], &[Choice::Play, Choice::Pass][..]));
}

#[test]
fn an_in_off_leaves_the_red_down_and_the_cue_ball_in_hand() {
    let mut frame = with_reds(3);
    assert_foul(&hit(RED).pot(RED).pot(CUE).on(&mut frame), 4, Offence::InOff);
    assert!(is_down(&frame, RED) && frame.position.in_hand());
}

#[test]
fn only_the_highest_foul_counts() {
    let mut frame = with_reds(3);
    assert_foul(&hit(PINK).pot(BLACK).on(&mut frame), 7, Offence::WrongBallPotted(Colour::Black));
    assert_eq!(frame.scores, [0, 7]);
}

#[test]
fn a_red_and_the_pink_hit_together_are_a_foul() {
    assert_foul(&hit(RED).at_once(PINK).on(&mut with_reds(3)), 6, Offence::SplitHit(Colour::Pink));
    assert_scores(&hit(RED).then(PINK).on(&mut with_reds(3)), 0);
}

#[test]
fn two_reds_hit_together_are_fair() {
    assert_scores(&hit(RED).at_once(RED_2).on(&mut with_reds(3)), 0);
}

#[test]
fn hitting_a_red_when_on_the_black_costs_seven() {
    assert_foul(&hit(RED).naming(BLACK).on(&mut on_a_colour(3)), 7, Offence::WrongBallFirst(Colour::Red));
}

#[test]
fn a_red_that_drops_with_the_yellow_is_a_foul() {
    let mut frame = on_a_colour(3);
    assert_foul(
        &hit(YELLOW).pot(YELLOW).pot(RED).naming(YELLOW).on(&mut frame),
        4,
        Offence::WrongBallPotted(Colour::Red),
    );
    assert!(is_spotted(&frame, YELLOW));
}

#[test]
fn a_foul_before_nominating_costs_seven() {
    assert_foul(&nothing().on(&mut on_a_colour(3)), 7, Offence::NoNomination);
}

#[test]
fn missing_the_blue_costs_five() {
    assert_foul(&nothing().on(&mut down_to(BLUE)), 5, Offence::NothingHit);
}

#[test]
fn the_yellow_after_the_last_red_comes_back() {
    let mut frame = with_reds(1);
    hit(RED).pot(RED).on(&mut frame);
    assert_scores(&hit(YELLOW).pot(YELLOW).naming(YELLOW).on(&mut frame), 2);
    assert!(is_spotted(&frame, YELLOW));
    assert_eq!((frame.position.colour_on(), frame.position.points_remaining()), (Some(Colour::Yellow), 27));
}

#[test]
fn the_yellow_is_on_when_the_last_colour_is_not_potted() {
    let mut frame = on_a_colour(0);
    assert_scores(&hit(PINK).naming(PINK).on(&mut frame), 0);
    assert_eq!((frame.player(), frame.position.colour_on()), (1, Some(Colour::Yellow)));
}

#[test]
fn the_yellow_is_on_when_the_last_red_goes_in_a_foul() {
    let mut frame = with_reds(1);
    hit(RED).pot(RED).pot(CUE).on(&mut frame);
    assert_eq!((frame.scores, frame.position.colour_on()), ([0, 4], Some(Colour::Yellow)));
}

#[test]
fn a_last_colour_potted_in_a_foul_comes_back() {
    let mut frame = down_to(GREEN);
    assert_foul(&hit(GREEN).pot(GREEN).pot(CUE).on(&mut frame), 4, Offence::InOff);
    assert!(is_spotted(&frame, GREEN) && frame.position.colour_on() == Some(Colour::Green));
}

#[test]
fn an_offender_put_back_in_is_on_a_red() {
    let mut frame = on_a_colour(3);
    nothing().naming(PINK).on(&mut frame);
    frame.choose(Choice::Pass).unwrap();
    assert_eq!((frame.player(), frame.position.on), (0, On::Red));
}

fn touching(mut frame: Frame, ball: usize) -> Frame {
    let at = frame.position.balls[ball].unwrap() + dvec2(2.0 * R, 0.0);
    put(&mut frame, CUE, at);
    assert_eq!(frame.position.touching().collect::<Vec<_>>(), [ball]);
    frame
}

#[test]
fn a_touching_red_counts_as_hit() {
    for seen in [hit(BLACK), nothing()] {
        let ruling = seen.on(&mut touching(with_reds(3), RED));
        assert_scores(&ruling, 0);
        assert_eq!(ruling.first_hit, [Colour::Red]);
    }
}

#[test]
fn a_touching_colour_counts_only_if_it_is_nominated() {
    assert_foul(&nothing().naming(BLUE).on(&mut touching(on_a_colour(3), PINK)), 5, Offence::NothingHit);
    assert_scores(&nothing().naming(PINK).on(&mut touching(on_a_colour(3), PINK)), 0);
}

#[test]
fn moving_a_touching_ball_is_a_push() {
    assert_foul(&nothing().at_once(BLACK).on(&mut touching(with_reds(3), BLACK)), 7, Offence::Push(Colour::Black));
    assert_foul(&nothing().at_once(RED).on(&mut touching(with_reds(3), RED)), 4, Offence::Push(Colour::Red));
}

#[test]
fn playing_again_does_not_change_a_four_handed_order() {
    let mut frame = Frame { order: [0, 1, 2, 3], ..with_reds(3) };
    nothing().on(&mut frame);
    frame.choose(Choice::Pass).unwrap();
    let players = [(); 5].map(|()| hit(RED).on(&mut frame).player);
    assert_eq!(players, [0, 1, 2, 3, 0]);
}

#[test]
fn a_maximum_break_is_147() {
    let mut frame = with_reds(0);
    (0..15).for_each(|red| put(&mut frame, RED + red, [0.1 + 0.1 * red as f64, 2.4]));
    frame.position.on = On::Red;
    assert_eq!(frame.position.points_remaining(), 147);
    for red in RED..RED + 15 {
        hit(red).pot(red).on(&mut frame);
        hit(BLACK).pot(BLACK).naming(BLACK).on(&mut frame);
    }
    (YELLOW..=BLACK).for_each(|colour| assert_scores(&hit(colour).pot(colour).on(&mut frame), colour as u32 + 1));
    assert!(frame.is_over() && frame.highest_breaks == [147, 0]);
}
