use carom_cue::snooker::{Choice, Ending, Phase};

use super::*;

#[test]
fn restoring_puts_the_offender_back_on_any_colour() {
    let mut frame = on_a_colour(3);
    let before = frame.position;
    assert!(hit(RED).pot(RED).leaving(CUE, [0.2, 0.2]).naming(PINK).on(&mut frame).miss);
    frame.choose(Choice::Restore).unwrap();
    assert_eq!((frame.position, frame.player(), frame.scores), (before, 0, [0, 6]));
    assert_scores(&hit(BLUE).pot(BLUE).naming(BLUE).on(&mut frame), 5);
}

#[test]
fn three_misses_at_a_full_ball_lose_the_frame_whatever_the_score() {
    let mut frame = Frame { scores: [0, 45], ..with_reds(3) };
    for warned in [false, true] {
        assert!(nothing().on(&mut frame).miss);
        frame.choose(Choice::Restore).unwrap();
        assert_eq!(frame.is_warned(), warned);
    }
    assert_eq!(nothing().on(&mut frame).ending, Some(Ending::ThreeMisses));
    assert_eq!(frame.phase, Phase::Over { winner: Some(1), ending: Ending::ThreeMisses });
}

#[test]
fn playing_from_a_new_position_resets_the_count() {
    let mut frame = with_reds(3);
    for choice in [Choice::Restore, Choice::Pass, Choice::Restore, Choice::Pass] {
        nothing().on(&mut frame);
        frame.choose(choice).unwrap();
        assert!(!frame.is_warned());
    }
}

#[test]
fn there_is_no_limit_on_misses_from_a_snooker() {
    let mut frame = with_reds(1);
    put(&mut frame, PINK, [1.4, 2.0]);
    for _ in 0..5 {
        assert!(nothing().on(&mut frame).miss);
        frame.choose(Choice::Restore).unwrap();
    }
    assert_eq!((frame.phase, frame.scores), (Phase::Play, [0, 20]));
}

#[test]
fn there_is_no_miss_when_penalty_points_are_needed() {
    let missed_from = |scores| nothing().on(&mut Frame { scores, ..down_to(YELLOW) }).miss;
    assert!(!missed_from([0, 26]), "needed after the stroke");
    assert!(!missed_from([28, 0]), "needed by the other side before it");
    assert!(missed_from([0, 23]), "a tie is still possible");
}

#[test]
fn misses_at_a_hidden_colour_count_while_another_is_in_full_view() {
    let mut frame = on_a_colour(1);
    put(&mut frame, RED, [1.15, 1.64]);
    for _ in 0..2 {
        nothing().naming(BLUE).on(&mut frame);
        frame.choose(Choice::Restore).unwrap();
    }
    assert_eq!(nothing().naming(BLUE).on(&mut frame).ending, Some(Ending::ThreeMisses));
}
