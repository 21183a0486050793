use carom::{BodyType, Geometry, vec2};

use crate::*;

fn svg(attributes: &str, content: &str) -> String {
    let spaces = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:inkscape="i""#;
    format!("<svg {spaces} {attributes}>{content}</svg>")
}

fn world_of(content: &str, layers: &[&str]) -> World {
    open(&[("a.svg", &svg(r#"width="100" height="100""#, content))], layers)
}

#[test]
fn curves_and_arcs_keep_to_the_tolerance_at_any_scale() {
    for radius in [5.0_f32, 50.0, 5000.0] {
        let size = format!(r#"width="{radius}" height="{radius}" viewBox="0 0 1 1""#);
        let world =
            open(&[("a.svg", &svg(&size, r#"<path id="arc" d="M1 0A1 1 0 1 1 0-1" fill="none" stroke="red"/>"#))], &[]);
        let Geometry::Chain { points, closed: false } = &body(&world, "arc").shapes()[0].geometry else { panic!() };
        for point in points.windows(2).flat_map(|ends| [ends[0], ends[0].midpoint(ends[1])]) {
            assert!((point.length() - radius).abs() < 0.1 + 3e-4 * radius, "{point} at {radius}");
        }
        assert!(points.len() as f32 <= 20.0 * radius.sqrt());
    }
}

#[test]
fn holes_follow_the_fill_rule() {
    let area = |rule, inner| {
        let path = format!(r#"<path id="it" fill-rule="{rule}" d="M0 0h10v10h-10z M2 2{inner}z"/>"#);
        body(&world_of(&path, &[]), "it").area()
    };
    let (same_way, other_way) = ("h5v5h-5", "v5h5v-5");
    assert_eq!([area("evenodd", same_way), area("nonzero", same_way), area("nonzero", other_way)], [75.0, 100.0, 75.0]);
}

#[test]
fn an_inkscape_drawing_has_millimetres_and_labelled_layers() {
    let layers = r#"<g inkscape:label="Art" id="layer1"><rect id="sky" width="99" height="99"/></g>
        <g inkscape:label="Collision" id="layer2" style="display:none" transform="translate(0 -10)">
          <rect id="floor" y="35.4" width="50.8" height="25.4" style="fill:#000;stroke:none"/></g>"#;
    let text = svg(r#"width="254mm" height="127mm" viewBox="0 0 254 127""#, layers);
    assert!(open(&[("a.svg", &text)], &[]).find("floor").is_none());
    let world = open(&[("a.svg", &text)], &["Collision"]);
    assert_eq!((world.bodies().count(), bounds(&world, "floor")), (1, [0.0, 96.0, 192.0, 192.0]));
    assert_eq!(body(&world, "floor").data()["layer"], "Collision");
}

#[test]
fn a_figma_frame_clips_what_is_in_it() {
    let content = r##"<g id="Frame 1" clip-path="url(#clip0)"><rect id="Rectangle 2" x="-50" y="80" width="300" height="50" fill="#D9D9D9"/>
        <path id="Vector 3" d="M0 0L50 20" stroke="black"/></g>
        <mask id="ring"><rect width="10" height="10" fill="white"/><rect x="2" y="2" width="5" height="5" fill="black"/></mask>
        <rect id="Stroke" width="10" height="10" fill="red" mask="url(#ring)"/>
        <defs><clipPath id="clip0"><rect width="100" height="90" fill="white" transform="translate(0 10)"/></clipPath></defs>"##;
    let world = open(&[("a.svg", &svg(r#"width="100" height="100" fill="none""#, content))], &[]);
    assert_eq!((world.bodies().count(), bounds(&world, "Rectangle 2")), (3, [0.0, 80.0, 100.0, 100.0]));
    assert_eq!((bounds(&world, "Vector 3"), body(&world, "Stroke").area()), ([0.0, 0.0, 50.0, 20.0], 75.0));
}

#[test]
fn an_illustrator_drawing_has_entities_classes_and_symbols() {
    let content = r##"<style type="text/css">.st0{fill:none;stroke:#000;}</style>
        <symbol id="Post" viewBox="-1 -1 2 2"><rect x="-1" y="-1" width="2" height="2"/></symbol>
        <switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1"/><g data-name="Layer 1">
          <polygon id="fence" class="st0" points="0,0 9,0 0,9"/><line id="wire" x2="7" stroke="red"/>
          <use id="post" xlink:href="#Post" width="4" height="4" transform="matrix(1 0 0 -1 50 50)"/>
          <image href="missing.png" width="9" height="9"/><text>words</text></g></switch>"##;
    let text = format!(r#"<!DOCTYPE svg [<!ENTITY ns_ai "ai">]>{}"#, svg(r#"viewBox="0 0 100 100""#, content));
    let world = open(&[("a.svg", &text)], &["Layer 1"]);
    assert!(matches!(body(&world, "fence").shapes()[0].geometry, Geometry::Chain { closed: true, .. }));
    assert_eq!([bounds(&world, "wire"), bounds(&world, "post")], [[0.0, 0.0, 7.0, 0.0], [50.0, 46.0, 54.0, 50.0]]);
    assert_eq!(world.bodies().count(), 3);
}

#[test]
fn data_attributes_are_properties_and_a_circle_stays_round() {
    let content = r#"<g data-body-type="dynamic"><circle cx="20" cy="30" r="15" data-friction="0.1"/></g>
        <ellipse id="egg" rx="15" ry="14"/>"#;
    let world = world_of(content, &[]);
    let ball = world.bodies().next().unwrap();
    assert_eq!((ball.name(), ball.body_type(), ball.shapes()[0].friction), (None, BodyType::Dynamic, 0.1));
    assert!(matches!(ball.shapes()[0].geometry, Geometry::Circle { radius } if (radius - 15.0).abs() < 0.01));
    assert!(ball.center().distance(vec2(20.0, 30.0)) < 0.01);
    let egg = body(&world, "egg");
    assert!(egg.body_type() == BodyType::Fixed && matches!(egg.shapes()[0].geometry, Geometry::Polygon { .. }));
}
