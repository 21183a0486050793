use base64::prelude::{BASE64_STANDARD, Engine};
use carom::math::Random;
use carom_levels::Format;

use crate::*;

#[track_caller]
fn assert_map_refused(content: &str, words: &[&str]) {
    assert_refused(&[("a.tmx", &tmx(&(tileset("") + content)))], &["Ground"], words);
}

#[test]
fn what_is_missing_is_named() {
    let map = tmx(&(tileset("") + &ground(1, &[1])));
    assert_refused(&[("a.tmx", &map)], &[], &["a.tmx", "--solid", "`Ground`"]);
    assert_refused(&[("a.tmx", &map)], &["Walls=1"], &["no layer `Walls`", "`Ground`"]);
    assert_refused(&[("a.tmx", &map)], &["Ground=rock"], &["no `rock`"]);
    assert_map_refused(r#"<tileset firstgid="9" source="sets/b.tsx"/>"#, &["sets/b.tsx"]);
    assert_map_refused(r#"<objectgroup><object template="b.tx"/></objectgroup>"#, &["b.tx"]);
    assert_refused(&[("a.tmx", &tmx(&ground(1, &[4])))], &["Ground"], &["no tileset has tile 4"]);
}

#[test]
fn other_projections_are_refused_by_name() {
    for name in ["isometric", "staggered", "hexagonal", "oblique"] {
        assert_refused(&[("a.tmx", &tmx("").replace("orthogonal", name))], &[], &[name]);
    }
}

#[test]
fn a_broken_file_is_named_with_the_place() {
    assert_map_refused(&ground(2, &[1, 1]).replace("1,1", "1"), &["layer `Ground`", "2 × 1", "only 1"]);
    assert_map_refused(&ground(2, &[1, 1]).replace("1,1", "1,x"), &["line 1", "`x`"]);
    assert_map_refused(&ground(1, &[1111]).replace(r#""csv""#, r#""base64" compression="zlib""#), &["zlib", "damaged"]);
    let object = r#"<objectgroup name="Ground"><object id="7" width="1" height="1"><properties>
        <property name="friction" value="0,5"/></properties></object></objectgroup>"#;
    assert_map_refused(object, &["object 7", "`friction`"]);
    assert_refused(&[("a.tmx", &tmx(r#"<tileset source="b.tsx"/>"#)), ("b.tsx", "<tileset>")], &[], &["b.tsx", "XML"]);
    assert_refused(&[("a.json", r#"{"tilewidth": 8, "layers": [{"x": "#)], &[], &["a.json", "not valid JSON"]);
    assert_refused(&[("a.tsx", &tileset(""))], &[], &["<map>", "<tileset>"]);
    assert_refused(&[("a.svg", " \n")], &[], &["empty"]);
    assert_refused(&[("a.json", r#"{"bodies": []}"#)], &[], &["not a Tiled map"]);
    assert_eq!(Format::of("a.json", br#"{"bodies": [{"data": {"tilewidth": 1}}]}"#), None);
}

#[test]
fn a_small_file_cannot_ask_for_much() {
    let layer = |side, data: &str| format!(r#"<layer name="Ground" width="{side}" height="{side}">{data}</layer>"#);
    let zeros = ruzstd::encoding::compress_to_vec(&vec![0; 1 << 22][..], ruzstd::encoding::CompressionLevel::Fastest);
    let data = format!(r#"<data encoding="base64" compression="zstd">{}</data>"#, BASE64_STANDARD.encode(zeros));
    assert_map_refused(&layer(2, &data), &["2 × 2", "has more"]);
    assert_map_refused(&layer(16_000, &data), &["limit"]);
    assert_map_refused(&layer(u32::MAX, &data), &["limit"]);
    let chunks =
        [i32::MIN, i32::MAX].map(|x| format!(r#"<chunk x="{x}" y="0" width="1" height="1">1</chunk>"#)).concat();
    assert_map_refused(&layer(1, &format!(r#"<data encoding="csv">{chunks}</data>"#)), &["limit"]);
    assert_map_refused(&("<group>".repeat(50_000) + &"</group>".repeat(50_000)), &["limit"]);
    let templates: String = (0..10_001).map(|index| format!(r#"<object template="{index}.tx"/>"#)).collect();
    assert_map_refused(&format!("<objectgroup>{templates}</objectgroup>"), &["limit of 10000 files"]);

    let svg = |content: &str| {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg"><rect id="0" width="1" height="1"/>{content}</svg>"#)
    };
    let doubling = |index: u32| format!(r##"<g id="{}"><use href="#{index}"/><use href="#{index}"/></g>"##, index + 1);
    assert_refused(&[("a.svg", &svg(&(0..40).map(doubling).collect::<String>()))], &[], &["<use>", "limit"]);
    let clipped = |index: u32| format!(r#"<rect width="1" height="1" clip-path="url(#{index})"/>"#);
    let clips: String =
        (1..40).map(|id| format!(r#"<clipPath id="{id}">{}</clipPath>"#, clipped(id - 1).repeat(2))).collect();
    assert_refused(&[("a.svg", &svg(&(clips + &clipped(39))))], &[], &["clip paths", "limit"]);
    assert_refused(&[("a.svg", &svg(r#"<circle id="sun" r="1e20"/>"#))], &[], &["sun", "limit"]);
}

#[test]
fn a_level_with_any_number_changed_opens_or_is_refused() {
    let tiles = r#"<tileoffset x="1" y="2"/><tile id="0"><objectgroup><object x="1" width="9" height="5" rotation="3"><ellipse/></object>
        <object y="2"><polyline points="0,0 4,5 9,1"/></object></objectgroup></tile>"#;
    let things = r#"<objectgroup name="Ground" offsetx="4"><object gid="1" x="3" width="20" height="9"/>
        <object width="5" height="8"><capsule/></object><object><polygon points="0,0 7,1 3,6"/></object></objectgroup>"#;
    let map = tmx(&(tileset(tiles) + &ground(2, &[1, 2, 0, 1]) + things));
    let picture = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" width="90"><g id="Ground" transform="scale(2)">
        <path d="M1 1C2 5 7 3 8 8A3 4 5 0 1 1 2z"/><rect width="3" height="4" rx="1"/></g></svg>"#;
    let numbers = ["0", "-1", "1e-9", "0.01", "700", "4294967295", "1e30", "1e999", "NaN", ""];
    let (mut random, mut opened) = (Random::new(1), 0);
    for mut text in [map, picture.to_owned()].into_iter().cycle().take(600) {
        for _ in 0..2 {
            let digits: Vec<_> = text.match_indices(|c: char| c.is_ascii_digit()).map(|found| found.0).collect();
            let at = digits[random.below(digits.len())];
            text.replace_range(at..=at, numbers[random.below(numbers.len())]);
        }
        let scene = convert(&[("level", &text)], &solid(&["Ground"]));
        opened += u32::from(scene.is_ok_and(|scene| World::from_scene(&scene).is_ok()));
    }
    assert!((100..500).contains(&opened), "{opened}");
}
