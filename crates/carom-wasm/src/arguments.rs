//! Arguments that come as one run of numbers, laid out as a tape is.

use carom::geometry::{Ball, Circle, Line, Region, Segment};
use carom::{Aabb, Ray, Vec2, vec2};

use crate::failure::{Error, Result};

/// Arguments that have not been read yet.
pub struct Arguments<'a>(pub &'a [f32]);

impl Arguments<'_> {
    pub fn number(&mut self) -> Result<f32> {
        Ok(*self.0.split_off_first().ok_or_else(|| Error::invalid("arguments", "one is missing"))?)
    }

    pub fn point(&mut self) -> Result<Vec2> {
        Ok(vec2(self.number()?, self.number()?))
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.number()? as usize).map(|_| item(self)).collect()
    }

    pub fn points(&mut self) -> Result<Vec<Vec2>> {
        self.list(Self::point)
    }

    pub fn segment(&mut self) -> Result<Segment> {
        Ok(Segment::new(self.point()?, self.point()?))
    }

    pub fn line(&mut self) -> Result<Line> {
        self.segment().map(Segment::line)
    }

    pub fn circle(&mut self) -> Result<Circle> {
        Ok(Circle::new(self.point()?, self.number()?))
    }

    pub fn aabb(&mut self) -> Result<Aabb> {
        Ok(Aabb::new(self.point()?, self.point()?))
    }

    pub fn ray(&mut self) -> Result<Ray> {
        Ok(Ray { origin: self.point()?, direction: self.point()?, limit: self.number()? })
    }

    pub fn ball(&mut self) -> Result<Ball> {
        let Circle { center, radius } = self.circle()?;
        Ok(Ball { center, radius, velocity: self.point()?, mass: self.number()? })
    }

    /// Islands as a user wrote them: each is repaired, and those that overlap are joined.
    pub fn region(&mut self) -> Result<Region> {
        let mut islands = self.list(|island| Ok(Region::new(&island.points()?, &island.list(Self::points)?)?))?;
        Ok(if islands.len() == 1 { islands.remove(0) } else { Region::union_all(&islands) })
    }
}
