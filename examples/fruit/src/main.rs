//! Swipe through fruit with the mouse: `cargo run --release --manifest-path examples/fruit/Cargo.toml`.

mod art;
mod game;

use std::collections::VecDeque;

use carom::Clock;
use macroquad::prelude::*;

use game::{Game, SIZE};

/// How many frames of the blade's way are drawn.
const TRAIL: usize = 8;

fn window() -> Conf {
    let (window_width, window_height) = (SIZE.x as i32, SIZE.y as i32);
    Conf { window_title: "Fruit".into(), window_width, window_height, window_resizable: false, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() -> carom::Result<()> {
    let (mut game, mut clock, mut trail) = (Game::new()?, Clock::new(), VecDeque::new());
    let textures = art::textures();
    loop {
        if game.lives == 0 && is_key_pressed(KeyCode::Space) {
            game = Game::new()?;
        }
        let pointer = is_mouse_button_down(MouseButton::Left).then(|| mouse_position().into());
        game.swipe(pointer)?;
        trail.push_front(pointer);
        trail.truncate(TRAIL);
        for _ in 0..clock.advance(&game.world, get_frame_time())? {
            game.step()?;
        }

        clear_background(Color::from_hex(0x171e21));
        for body in game.world.bodies() {
            art::draw_body(body, clock.alpha(), &textures[game::kind(body)]);
        }
        draw_trail(trail.make_contiguous());
        let status = if game.lives > 0 { format!("Lives {}", game.lives) } else { "Space to play again".into() };
        draw_text(format!("Score {}   {status}", game.score), 20.0, 40.0, 32.0, WHITE);
        next_frame().await;
    }
}

/// Draws the blade's last places, newest first, as a line that tapers.
fn draw_trail(trail: &[Option<carom::Vec2>]) {
    for (age, ends) in trail.windows(2).enumerate() {
        if let [Some(from), Some(to)] = ends {
            draw_line(from.x, from.y, to.x, to.y, (TRAIL - age) as f32, WHITE);
        }
    }
}
