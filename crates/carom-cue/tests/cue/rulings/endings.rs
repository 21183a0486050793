use carom_cue::snooker::{Choice, Ending, Phase};

use super::*;

fn ahead_on_the_black(lead: u32) -> Frame {
    Frame { scores: [50 + lead, 50], ..down_to(BLACK) }
}

fn won_by(side: usize, ending: Ending) -> Phase {
    Phase::Over { winner: Some(side), ending }
}

#[test]
fn level_scores_respot_the_black() {
    let mut frame = ahead_on_the_black(7);
    assert!(nothing().leaving(BLACK, [0.3, 0.3]).on(&mut frame).respotted_black);
    assert!(frame.phase == Phase::Toss && frame.position.in_hand() && is_spotted(&frame, BLACK));
    frame.choose(Choice::Pass).unwrap();
    assert_eq!(hit(BLACK).on(&mut frame).player, 1);
    hit(BLACK).pot(BLACK).on(&mut frame);
    assert_eq!((frame.phase, frame.scores), (won_by(0, Ending::LastBlack), [64, 57]));
}

#[test]
fn an_in_off_on_the_black_can_lose_the_frame() {
    let mut frame = ahead_on_the_black(6);
    hit(BLACK).pot(BLACK).pot(CUE).on(&mut frame);
    assert_eq!((frame.phase, frame.scores), (won_by(1, Ending::LastBlack), [56, 57]));
}

#[test]
fn a_foul_on_the_black_ends_the_frame() {
    let mut frame = ahead_on_the_black(8);
    nothing().on(&mut frame);
    assert_eq!((frame.phase, frame.scores), (won_by(0, Ending::LastBlack), [58, 57]));
}

#[test]
fn a_frame_can_be_claimed_only_from_more_than_seven_ahead() {
    assert!(ahead_on_the_black(7).claim().is_err());
    assert!(Frame { scores: [90, 0], ..down_to(PINK) }.claim().is_err());
    let mut frame = ahead_on_the_black(8);
    frame.claim().unwrap();
    assert_eq!(frame.phase, won_by(0, Ending::Claimed));
}

#[test]
fn a_pair_chooses_who_plays_a_respotted_black_and_the_order_goes_on() {
    let mut frame = Frame { order: [0, 1, 2, 3], black_toss: Some(1), ..ahead_on_the_black(7) };
    nothing().on(&mut frame);
    frame.choose(Choice::Play).unwrap();
    assert!(frame.swap_partners(0).is_err());
    frame.swap_partners(1).unwrap();
    assert_eq!([(); 3].map(|()| hit(BLACK).on(&mut frame).player), [3, 0, 1]);
    assert!(frame.swap_partners(0).is_err());
}
