//! Turns a Carom scene into the plan that the peers run and that quality is measured against.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use bench_protocol::plan::{self, Change, Form, Plan};
use carom::geometry::{Convex, Region};
use carom::{
    Action, Anchor, Body, BodyKey, BodyType, Filter, Geometry, Joint, JointKind, Pose, Scene, SetBody, Shape, Vec2,
    YAxis,
};

/// In m/s², where a scene gives none.
const DEFAULT_GRAVITY: f32 = 9.81;

pub fn lower(scene: &Scene) -> Result<Plan> {
    let metres = scene.world.pixels_per_meter.recip();
    let mut script: Vec<_> = scene.script.iter().collect();
    script.sort_by_key(|entry| entry.step);
    let added = script.iter().filter_map(|entry| if let Action::Add(body) = &entry.action { Some(body) } else { None });
    let movers = scene.bodies.iter().chain(added).filter(|body| body.body_type == BodyType::Dynamic);
    let starts = movers.map(|body| metres * body.at).collect();
    let mut lowering = Lowering { metres, starts, filters: Vec::new(), names: HashMap::new(), bodies: 0 };

    let mut changes = Vec::new();
    for body in &scene.bodies {
        changes.push((0, lowering.body(body)?));
    }
    for joint in &scene.joints {
        changes.push((0, lowering.joint(joint)?));
    }
    for entry in script {
        changes.push((entry.step, lowering.action(&entry.action)?));
    }

    let down = if scene.world.y_axis == YAxis::Up { Vec2::NEG_Y } else { Vec2::Y };
    let filter = |&own: &Filter| {
        let accepts = lowering.filters.iter().map(|&other| own.accepts(other)).collect();
        plan::Filter { layers: own.layers, collides_with: own.collides_with, group: own.group, accepts }
    };
    Ok(Plan {
        gravity: scene.world.gravity.map_or(DEFAULT_GRAVITY * down, |gravity| metres * gravity).into(),
        hz: scene.world.hz,
        sleep: scene.world.sleep,
        hit_speed: scene.world.hit_speed.map(|speed| metres * speed),
        filters: lowering.filters.iter().map(filter).collect(),
        script: changes,
    })
}

struct Lowering {
    /// Metres in one of the scene's units.
    metres: f32,
    /// Where each dynamic body starts, in metres.
    starts: Vec<Vec2>,
    filters: Vec<Filter>,
    names: HashMap<String, usize>,
    bodies: usize,
}

impl Lowering {
    fn point(&self, point: Vec2) -> plan::Point {
        (self.metres * point).into()
    }

    fn find(&self, name: &str) -> Result<usize> {
        self.names.get(name).copied().with_context(|| format!("no body is named `{name}`"))
    }

    fn action(&mut self, action: &Action) -> Result<Change> {
        Ok(match action {
            Action::Add(body) => self.body(body)?,
            Action::AddJoint(joint) => self.joint(joint)?,
            Action::Remove(name) => {
                let body = self.find(name)?;
                self.names.remove(name);
                Change::Remove(body)
            }
            Action::Set(set) if only_moves(set) => Change::Set {
                body: self.find(&set.body)?,
                at: set.at.map(|at| self.point(at)),
                angle: set.angle,
                velocity: set.velocity.map(|velocity| self.point(velocity)),
                spin: set.spin,
            },
            _ => bail!("the peers take no cuts, explosions or edits"),
        })
    }

    fn body(&mut self, body: &Body) -> Result<Change> {
        self.names.extend(body.name.clone().map(|name| (name, self.bodies)));
        self.bodies += 1;
        let mut shapes = Vec::new();
        for shape in &body.shapes {
            let (&Shape { density, friction, restitution, sensor, .. }, filter) = (shape, self.filter(shape.filter));
            let forms = self.forms(shape, body)?.into_iter();
            shapes.extend(forms.map(|form| plan::Shape { form, density, friction, restitution, sensor, filter }));
        }
        Ok(Change::Add(plan::Body {
            body_type: match body.body_type {
                BodyType::Dynamic => plan::BodyType::Dynamic,
                BodyType::Fixed => plan::BodyType::Fixed,
                BodyType::Kinematic => plan::BodyType::Kinematic,
            },
            at: self.point(body.at),
            angle: body.angle,
            velocity: self.point(body.velocity),
            spin: body.spin,
            linear_damping: body.linear_damping,
            angular_damping: body.angular_damping,
            gravity_scale: body.gravity_scale,
            lock_rotation: body.lock_rotation,
            asleep: body.asleep,
            sleep_speed: body.sleep_speed.map(|speed| self.metres * speed),
            shapes,
        }))
    }

    fn filter(&mut self, filter: Filter) -> usize {
        self.filters.iter().position(|&known| known == filter).unwrap_or_else(|| {
            self.filters.push(filter);
            self.filters.len() - 1
        })
    }

    fn forms(&self, shape: &Shape, body: &Body) -> Result<Vec<Form>> {
        let (pose, metres) = (Pose::new(shape.at, shape.angle), self.metres);
        let place = |&point: &Vec2| self.point(pose * point);
        let center = self.point(shape.at);
        Ok(match &shape.geometry {
            Geometry::Circle { radius } => vec![Form::Circle { center, radius: metres * radius }],
            Geometry::Rect { size, radius } => {
                vec![Form::Rect { center, angle: shape.angle, size: self.point(*size), radius: metres * radius }]
            }
            Geometry::Capsule { from, to, radius } if from == to => {
                vec![Form::Circle { center: place(from), radius: metres * radius }]
            }
            Geometry::Capsule { from, to, radius } => {
                vec![Form::Capsule { from: place(from), to: place(to), radius: metres * radius }]
            }
            Geometry::Segment { from, to } => vec![Form::Segment { from: place(from), to: place(to) }],
            Geometry::Chain { points, closed } => self.chain(points.iter().map(place).collect(), *closed, body),
            Geometry::Polygon { points, holes, radius } => {
                let form = |part: Convex| Form::Polygon {
                    points: part.vertices().iter().map(place).collect(),
                    radius: metres * radius,
                };
                convex_parts(points, holes)?.into_iter().map(form).collect()
            }
            Geometry::Region(_) | Geometry::Sprite(_) => bail!("the peers take no regions, sprites or tile maps"),
        })
    }

    /// The peers' chains are solid from one side. They serve where every dynamic body starts on the same side of a
    /// fixed loop; any other chain becomes segments.
    fn chain(&self, mut points: Vec<plan::Point>, closed: bool, body: &Body) -> Vec<Form> {
        points.dedup();
        if closed && points.first() == points.last() {
            points.pop();
        }
        let mut links: Vec<[Vec2; 2]> = points.windows(2).map(|link| [link[0].into(), link[1].into()]).collect();
        links.extend(points.last().filter(|_| closed).map(|&last| [Vec2::from(last), points[0].into()]));
        if closed && points.len() >= 4 && body.body_type == BodyType::Fixed {
            let pose = Pose::new(self.point(body.at), body.angle);
            let inside = self.starts.iter().filter(|&&start| encloses(&links, pose.to_local(start))).count();
            if inside == 0 || inside == self.starts.len() {
                let faces_out = links.iter().map(|[from, to]| from.perp_dot(*to)).sum::<f32>() > 0.0;
                if faces_out != (inside == 0) {
                    points.reverse();
                }
                return vec![Form::Loop { points }];
            }
        }
        links.into_iter().map(|[from, to]| Form::Segment { from: from.into(), to: to.into() }).collect()
    }

    fn joint(&self, joint: &Joint) -> Result<Change> {
        let hinge = joint.settings;
        if !matches!(hinge.kind, JointKind::Hinge | JointKind::Weld)
            || hinge.break_force.or(hinge.break_torque).is_some()
        {
            bail!("the peers are given only hinges and welds that never break");
        }
        let find = |key: &BodyKey| match key {
            BodyKey::Name(name) => self.find(name),
            BodyKey::Id(_) => bail!("a scene's joints refer to bodies by name"),
        };
        let torque = |limit: Option<f32>| limit.map_or(f32::MAX, |torque| torque * self.metres * self.metres);
        Ok(Change::AddHinge(plan::Hinge {
            bodies: [find(&joint.a)?, find(&joint.b)?],
            anchors: [joint.anchor_a, joint.anchor_b].map(|anchor| match anchor {
                Anchor::World(point) => plan::Anchor::World(self.point(point)),
                Anchor::Local(point) => plan::Anchor::Local(self.point(point)),
            }),
            is_weld: hinge.kind == JointKind::Weld,
            collide: joint.collide,
            reference_angle: hinge.reference_angle,
            limits: hinge.limits,
            motor: hinge.motor.map(|motor| (motor.speed, torque(motor.max_torque))),
            spring: hinge.spring.map(|spring| (spring.hz, spring.damping)),
        }))
    }
}

/// Whether an entry sets nothing but a pose and a velocity.
fn only_moves(set: &SetBody) -> bool {
    let SetBody { at, angle, velocity, spin, .. } = *set;
    *set == SetBody { body: set.body.clone(), at, angle, velocity, spin, ..SetBody::default() }
}

fn convex_parts(outline: &[Vec2], holes: &[Vec<Vec2>]) -> Result<Vec<Convex>> {
    match Convex::polygon(outline) {
        Some(whole) if holes.is_empty() => Ok(vec![whole]),
        _ => Ok(Region::new(outline, holes)?.convex_parts()),
    }
}

/// Whether a ray from `point` toward +x crosses an odd number of links.
fn encloses(links: &[[Vec2; 2]], point: Vec2) -> bool {
    let crosses = |&&[a, b]: &&[Vec2; 2]| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
    };
    links.iter().filter(crosses).count() % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::{falling, ground, loose};

    const SQUARE: [plan::Point; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

    fn first_body(scene: &Scene) -> plan::Body {
        let (_, Change::Add(body)) = lower(scene).unwrap().script.remove(0) else { panic!("not a body") };
        body
    }

    fn square_loop_with_balls_at(places: &[f32]) -> Vec<plan::Shape> {
        let balls = places.iter().map(|&x| loose(Shape::circle(0.1), [x, 0.0]));
        first_body(&falling([ground([Shape::closed_chain(SQUARE)])].into_iter().chain(balls))).shapes
    }

    #[test]
    fn a_loop_faces_the_bodies() {
        assert!(
            matches!(&square_loop_with_balls_at(&[-5.0])[0].form, Form::Loop { points } if points.iter().eq(&SQUARE))
        );
        assert!(
            matches!(&square_loop_with_balls_at(&[0.0])[0].form, Form::Loop { points } if points.iter().rev().eq(&SQUARE))
        );
        assert_eq!(square_loop_with_balls_at(&[0.0, 5.0]).len(), 4);
    }

    #[test]
    fn a_set_that_does_more_than_move_a_body_is_refused() {
        let with = |fields: &str| {
            let json = format!(
                r#"{{"bodies": [{{"name": "a"}}], "script": [{{"step": 1, "set": {{"body": "a", {fields}}}}}]}}"#
            );
            lower(&Scene::from_json(&json).unwrap()).is_ok()
        };
        assert!(with(r#""spin": 1"#) && !with(r#""spin": 1, "mass": 2"#));
    }

    #[test]
    fn pixels_become_metres() {
        let world = carom::Settings::default().pixels_per_meter(64.0).y_axis(YAxis::Down);
        let scene = Scene { world, ..falling([loose(Shape::circle(32.0), [128.0, 64.0])]) };
        let body = first_body(&scene);
        assert_eq!((lower(&scene).unwrap().gravity, body.at), ([0.0, DEFAULT_GRAVITY], [2.0, 1.0]));
        assert!(matches!(body.shapes[0].form, Form::Circle { radius: 0.5, .. }));
    }
}
