use std::f32::consts::PI;

use carom_geometry::{Convex, MassProperties, Pose, Region, vec2};
use proptest::prelude::*;

use crate::common::*;

#[test]
fn circle_and_capsule_match_closed_forms() {
    let disc = Convex::circle([3.0, 4.0], 0.5).mass_properties();
    assert_eq!(disc, MassProperties { area: PI / 4.0, center: vec2(3.0, 4.0), inertia: PI / 32.0 });

    let capsule = Convex::capsule([0.0, 1.0], [4.0, 1.0], 1.0).mass_properties();
    let (middle, ends) = (8.0 * 20.0 / 12.0, PI * (0.5 + 4.0 + 16.0 / (3.0 * PI)));
    assert_near(capsule.area, 8.0 + PI, 1e-6);
    assert_at(capsule.center, [2.0, 1.0], 1e-6);
    assert_near(capsule.inertia, middle + ends, 1e-5);
}

#[test]
fn a_segment_has_only_a_midpoint() {
    let segment = Convex::capsule([1.0, 0.0], [3.0, 2.0], 0.0).mass_properties();
    assert_eq!(segment, MassProperties { area: 0.0, center: vec2(2.0, 1.0), inertia: 0.0 });
}

#[test]
fn inertia_is_accurate_far_from_the_origin() {
    let tile = Convex::rect(0.25, 0.25).placed(Pose::new([65536.125, 0.125], 0.0));
    for properties in [tile.mass_properties(), Region::from(&tile).mass_properties()] {
        assert_near(properties.inertia, 1.0 / 256.0 / 6.0, 1e-10);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_outline_has_the_mass_of_its_shape(
        shape in any_convex().prop_filter("a segment", |shape| shape.outline().len() > 2),
    ) {
        let exact = shape.mass_properties();
        for (outline, tolerance) in [(shape.outline(), 1e-4), (shape.outline_within(1e-5), 1e-5)] {
            let traced = Region::new(&outline, &[]).unwrap().mass_properties();
            assert_near(traced.area / exact.area, 1.0, 1e-5);
            assert_near(traced.inertia / exact.inertia, 1.0, tolerance);
            assert_at(traced.center, exact.center, tolerance);
        }
    }
}
