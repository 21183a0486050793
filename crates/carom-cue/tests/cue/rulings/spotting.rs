use super::*;
use crate::{R, assert_near};

/// Reds on the spots of these colours, which lie elsewhere.
fn with_spots_taken(colours: &[usize]) -> Frame {
    let mut frame = with_reds(1);
    for &colour in colours {
        put(&mut frame, RED + colour, Colour::of(colour).spot().unwrap());
        put(&mut frame, colour, [0.2, 0.2 * colour as f64]);
    }
    frame
}

#[test]
fn a_colour_whose_spot_is_taken_goes_on_the_highest_free_one() {
    let mut frame = with_spots_taken(&[BLACK, PINK]);
    put(&mut frame, BLUE, [0.3, 0.3]);
    hit(RED).pot(BLACK).on(&mut frame);
    assert_eq!(frame.position.balls[BLACK], Colour::Blue.spot());
}

#[test]
fn the_higher_colour_gets_the_last_spot_and_the_other_goes_above_its_own() {
    let mut frame = with_spots_taken(&[BLUE, BROWN]);
    put(&mut frame, PINK, [0.3, 0.3]);
    hit(RED).pot(BROWN).pot(BLUE).on(&mut frame);
    assert_eq!(frame.position.balls[BLUE], Colour::Pink.spot());
    let above = frame.position.balls[BROWN].unwrap() - Colour::Brown.spot().unwrap();
    assert!(above.x == 0.0 && above.y > 2.0 * R + 1e-6 && above.y < 2.01 * R);
}

#[test]
fn a_colour_keeps_its_own_free_spot_from_another() {
    let mut frame = with_spots_taken(&[PINK]);
    put(&mut frame, GREEN, [0.3, 0.3]);
    hit(RED).pot(PINK).pot(BLACK).on(&mut frame);
    assert!(is_spotted(&frame, BLACK) && frame.position.balls[PINK] == Colour::Green.spot());

    let mut frame = with_spots_taken(&[BLACK]);
    put(&mut frame, GREEN, [0.3, 0.3]);
    hit(RED).pot(PINK).pot(BLACK).on(&mut frame);
    assert!(is_spotted(&frame, PINK) && frame.position.balls[BLACK] == Colour::Green.spot());
}

#[test]
fn the_black_goes_below_its_spot_when_there_is_no_room_above() {
    let mut frame = with_reds(1);
    put(&mut frame, BLACK, [0.3, 0.3]);
    (0..4).for_each(|red| put(&mut frame, RED_2 + red, [0.889, 3.245 + 0.09 * red as f64]));
    hit(RED).pot(BLACK).on(&mut frame);
    assert_near(frame.position.balls[BLACK].unwrap().distance(dvec2(0.889, 3.245 - 2.0 * R)), 0.0, 2e-4);
}
