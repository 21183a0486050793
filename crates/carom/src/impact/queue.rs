//! Takes impacts in order, and those that fall on one body at one moment together.

use std::cmp::Ordering;

use arrayvec::ArrayVec;

use crate::World;
use crate::broad::Pair;

/// In steps: impacts this close in time are simultaneous. It is well above the error in finding their times.
const SAME_MOMENT: f32 = 1e-3;

/// The most impacts that are resolved together. Any more follow in a group of their own.
pub(super) const MAX_TOGETHER: usize = 64;

/// A meeting of two parts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    /// Seconds into the step.
    pub time: f32,
    pub pair: Pair,
    /// How often each body's path had changed when the meeting was found.
    pub changes: [u32; 2],
}

impl Ord for Event {
    /// The earliest is the greatest. Ties go by the parts, so that the order of finding does not matter.
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |event: &Self| (event.time.to_bits(), event.pair, event.changes);
        rank(other).cmp(&rank(self))
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Event {}

/// The events of one moment.
#[derive(Clone, Default)]
pub(super) struct Simultaneous {
    /// `None` once taken.
    events: Vec<Option<Event>>,
    /// Each dynamic body with the index of each of its events, sorted.
    by_body: Vec<(u32, usize)>,
}

impl World {
    pub(super) fn resolve_queue(&mut self) {
        let mut moment = std::mem::take(&mut self.impacts.simultaneous);
        while self.take_moment(&mut moment) {
            for index in 0..moment.events.len() {
                let group = self.take_group(&mut moment, index);
                if !group.is_empty() {
                    self.resolve(&group);
                }
            }
        }
        self.impacts.simultaneous = moment;
    }

    fn is_current(&self, event: &Event) -> bool {
        event.changes == self.impacts.changes_of(self.parts.bodies(event.pair))
    }

    /// Reports a touch, which lasts if the overlap is still there at the end of the step.
    fn trip_sensor(&mut self, event: Event) {
        if self.sweep(event.pair, event.time).are_touching() {
            self.log.note_touch(&self.bodies, self.parts.bodies(event.pair), 0);
        }
    }

    fn dynamic_bodies(&self, pair: Pair) -> impl Iterator<Item = u32> {
        pair.into_iter().map(|part| &self.parts.tags[part as usize]).filter(|tag| tag.dynamic).map(|tag| tag.body)
    }

    /// Takes the earliest events out of the queue. Returns false when there are none.
    fn take_moment(&mut self, moment: &mut Simultaneous) -> bool {
        moment.events.clear();
        moment.by_body.clear();
        let mut until = f32::INFINITY;
        while let Some(&event) = self.impacts.queue.peek().filter(|event| event.time <= until) {
            self.impacts.queue.pop();
            if self.is_current(&event) && self.parts.has_sensor(event.pair) {
                self.trip_sensor(event);
            } else if self.is_current(&event) && moment.events.last() != Some(&Some(event)) {
                until = until.min(event.time + SAME_MOMENT * self.tuning.step);
                moment.by_body.extend(self.dynamic_bodies(event.pair).map(|body| (body, moment.events.len())));
                moment.events.push(Some(event));
            }
        }
        moment.by_body.sort_unstable();
        !moment.events.is_empty()
    }

    /// Takes an event and those that share a dynamic body with it, or with those, unless they are taken or stale.
    fn take_group(&self, moment: &mut Simultaneous, first: usize) -> ArrayVec<Event, MAX_TOGETHER> {
        let mut group: ArrayVec<_, MAX_TOGETHER> =
            moment.events[first].take().filter(|event| self.is_current(event)).into_iter().collect();
        let mut next = 0;
        while let Some(&Event { pair, .. }) = group.get(next).filter(|_| moment.events.len() > 1) {
            for body in self.dynamic_bodies(pair) {
                let start = moment.by_body.partition_point(|entry| entry.0 < body);
                for &(_, index) in moment.by_body[start..].iter().take_while(|entry| entry.0 == body) {
                    if !group.is_full() {
                        group.extend(moment.events[index].take().filter(|event| self.is_current(event)));
                    }
                }
            }
            next += 1;
        }
        group
    }
}
