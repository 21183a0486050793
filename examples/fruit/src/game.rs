//! The rules: fruit is tossed up, and each one that falls back whole costs a life.

use carom::{Blade, Body, BodyRef, Result, Settings, Shape, Slice, Vec2, World, YAxis, vec2};

/// The screen, in pixels.
pub const SIZE: Vec2 = vec2(960.0, 640.0);
/// The radius of each kind of fruit, in pixels. A body's data is its index here.
pub const RADII: [f32; 3] = [62.0, 42.0, 34.0];
/// In pixels: fruit starts and ends this far below the screen, out of sight.
const WINGS: f32 = 80.0;
/// Half the Earth's, in pixels/s², so that fruit hangs long enough to aim at.
const GRAVITY: f32 = 490.0;
const STEPS_BETWEEN_TOSSES: u64 = 45;
/// In pixels a second: enough to open a cut at once.
const PUSH: f32 = 90.0;

pub struct Game {
    pub world: World,
    pub score: usize,
    pub lives: u32,
    blade: Blade,
}

impl Game {
    pub fn new() -> Result<Self> {
        let settings = Settings::default().pixels_per_meter(100.0).y_axis(YAxis::Down).gravity([0.0, GRAVITY]);
        let blade = Blade::like(Slice::default().push(PUSH));
        Ok(Self { world: World::with_settings(settings)?, score: 0, lives: 5, blade })
    }

    /// Moves the blade to the pointer, or lifts it. Each cut scores.
    pub fn swipe(&mut self, pointer: Option<Vec2>) -> Result<()> {
        let cuts = match pointer.filter(|_| self.lives > 0) {
            Some(pointer) => self.blade.move_to(&mut self.world, pointer)?,
            None => self.blade.lift(&mut self.world)?,
        };
        self.score += cuts.len();
        Ok(())
    }

    pub fn step(&mut self) -> Result<()> {
        if self.lives > 0 && self.world.steps().is_multiple_of(STEPS_BETWEEN_TOSSES) {
            self.toss()?;
        }
        self.world.step();
        let has_fallen = |body: &BodyRef| body.center().y > SIZE.y + WINGS && body.velocity().y > 0.0;
        let fallen: Vec<_> = self.world.bodies().filter(has_fallen).map(|body| (body.id(), is_whole(body))).collect();
        for (body, was_whole) in fallen {
            self.lives = self.lives.saturating_sub(was_whole.into());
            self.world.remove(body)?;
        }
        Ok(())
    }

    /// Throws a fruit toward the middle, to rise most of the way up the screen.
    fn toss(&mut self) -> Result<()> {
        let random = self.world.random();
        let kind = random.below(RADII.len());
        let (x, rise) = (SIZE.x * random.between(0.1, 0.9), SIZE.y * random.between(0.7, 1.0));
        let velocity = [(SIZE.x / 2.0 - x) * random.between(0.1, 0.5), -(2.0 * GRAVITY * rise).sqrt()];
        let fruit = Body::dynamic().at([x, SIZE.y + WINGS]).velocity(velocity).spin(random.between(-3.0, 3.0));
        // It meets nothing, or a falling piece could knock it back before the player had seen it.
        self.world.add(fruit.data(kind).with(Shape::circle(RADII[kind]).collides_with(0)))?;
        Ok(())
    }
}

/// Which kind of fruit a body is, or was cut from.
pub fn kind(body: BodyRef) -> usize {
    body.data().as_u64().unwrap_or_default() as usize
}

/// A cut shape becomes a region.
fn is_whole(body: BodyRef) -> bool {
    matches!(body.shapes()[0].geometry, carom::Geometry::Circle { .. })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_who_cuts_nothing_loses() -> Result<()> {
        let mut game = Game::new()?;
        (0..900).try_for_each(|_| game.step())?;
        assert_eq!((game.score, game.lives, game.world.bodies().count()), (0, 0, 0));
        Ok(())
    }

    #[test]
    fn a_player_who_cuts_every_fruit_keeps_every_life() -> Result<()> {
        let mut game = Game::new()?;
        for _ in 0..900 {
            game.step()?;
            let target = game.world.bodies().find(|&body| is_whole(body) && body.at().y < SIZE.y).map(BodyRef::at);
            if let Some(at) = target {
                let stroke = vec2(WINGS, 0.0);
                [Some(at - stroke), Some(at + stroke), None].into_iter().try_for_each(|pointer| game.swipe(pointer))?;
            }
        }
        assert!(game.score >= 20);
        assert_eq!(game.lives, 5);
        Ok(())
    }
}
