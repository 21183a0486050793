use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use carom::{Shape, YAxis};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use serde_json::json;

use crate::*;

const COLLIDES: &str = r#"<properties><property name="collides" type="bool" value="true"/></properties>"#;

/// Tile 1, with these collision shapes.
fn shaped(objects: &str) -> String {
    format!(r#"<tile id="0"><objectgroup>{objects}</objectgroup></tile>"#)
}

fn packed(gids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "gzip" => _ = GzEncoder::new(&bytes[..], Compression::fast()).read_to_end(&mut packed),
        "zlib" => _ = ZlibEncoder::new(&bytes[..], Compression::fast()).read_to_end(&mut packed),
        "zstd" => packed = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    BASE64_STANDARD.encode(packed)
}

#[test]
fn every_encoding_gives_the_same_scene() {
    let gids = [0, 1, 0, 7, 0, 2 | ACROSS];
    let xml = |data: &str| tmx(&format!(r#"{}<layer name="Ground" width="3" height="2">{data}</layer>"#, tileset("")));
    let json = |data, compression| {
        let layer = json!({"name": "Ground", "width": 3, "height": 2, "data": data, "compression": compression});
        json!({"tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1}], "layers": [layer]}).to_string()
    };
    let mut texts = vec![
        xml("<data encoding=\"csv\">\r\n0,1,0,\r\n7,0,2147483650\r\n</data>"),
        xml(r#"<data><tile/><tile gid="1"/><tile gid="0"/><tile gid="7"/><tile/><tile gid="2147483650"/></data>"#),
        json(json!(gids), ""),
    ];
    for compression in ["", "gzip", "zlib", "zstd"] {
        let text = packed(&gids, compression);
        texts.push(xml(&format!("<data encoding=\"base64\" compression=\"{compression}\">\n   {text}\n  </data>")));
        texts.push(json(json!(text), compression));
    }
    let scenes: Vec<_> = texts.iter().map(|text| convert(&[("map", text)], &solid(&["Ground"])).unwrap()).collect();
    assert!(scenes.iter().all(|scene| *scene == scenes[0]));
    assert_eq!((scenes[0].world.y_axis, scenes[0].world.pixels_per_meter), (YAxis::Down, 16.0));
    assert_eq!(sketch(&World::from_scene(&scenes[0]).unwrap(), [0.0; 2], 16.0, [3, 2]), ".#./#.#");
}

#[test]
fn without_a_choice_only_tiles_that_collide_are_solid() {
    let tiles =
        format!(r#"{}<tile id="1" type="rock">{COLLIDES}</tile>"#, shaped(r#"<object width="8" height="16"/>"#));
    let map = tmx(&(tileset(&tiles) + &ground(3, &[1, 2, 3]).replace("<layer", r#"<layer visible="0""#)));
    let seen = |layers| sketch(&open(&[("a.tmx", &map)], layers), [0.0; 2], 8.0, [6, 1]);
    assert_eq!(seen(&[]), "#.##..");
    assert_eq!(seen(&["Ground"]), "#.####");
    assert_eq!(seen(&["Ground=rock"]), "..##..");
    assert_eq!(seen(&["Ground=1", "Ground=3"]), "#...##");
}

#[test]
fn an_infinite_map_lies_where_its_chunks_and_groups_put_it() {
    let chunk = |x, y, gids| format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">{}</chunk>"#, packed(gids, "zlib"));
    let data = format!(
        r#"<data encoding="base64" compression="zlib">{}{}</data>"#,
        chunk(-2, -1, &[1, 0]),
        chunk(0, 1, &[0, 1])
    );
    let layers = format!(
        r#"<group name="Solid" offsetx="100"><group offsety="-50"><layer name="A" offsetx="3.5">{data}</layer></group>
           <layer name="Empty" width="30" height="20"><data encoding="csv"/></layer></group>"#
    );
    let world = open(&[("a.tmx", &tmx(&(tileset("") + &layers)))], &["Solid"]);
    assert_eq!(sketch(&world, [103.5 - 32.0, -50.0 - 16.0], 16.0, [4, 3]), "#.../..../...#");
    assert_eq!((world.bodies().count(), &body(&world, "A").data()["firstCell"]), (1, &json!([-2, -1])));
}

#[test]
fn flips_and_turns_move_a_tile_s_shapes() {
    let tiles = tileset(&shaped(r#"<object width="8" height="4"/>"#));
    for (flags, wanted) in [
        (0, [0.0, 0.0, 8.0, 4.0]),
        (ACROSS, [8.0, 0.0, 16.0, 4.0]),
        (DOWN, [0.0, 12.0, 8.0, 16.0]),
        (DIAGONAL, [0.0, 0.0, 4.0, 8.0]),
        (DIAGONAL | ACROSS, [12.0, 0.0, 16.0, 8.0]),
        (DIAGONAL | DOWN, [0.0, 8.0, 4.0, 16.0]),
        (1 << 28, [0.0, 0.0, 8.0, 4.0]),
    ] {
        let map = tmx(&(tiles.clone() + &ground(1, &[1 | flags])));
        assert_eq!(bounds(&open(&[("a.tmx", &map)], &[]), "Ground"), wanted, "{flags:x}");
    }
}

#[test]
fn a_large_tile_stands_on_the_bottom_left_of_its_cell() {
    let place = |attributes: &str, offset: &str, gid| {
        let tile = shaped(r#"<object width="32" height="64"/>"#);
        let tiles =
            format!(r#"<tileset firstgid="1" tilewidth="32" tileheight="64" {attributes}>{offset}{tile}</tileset>"#);
        bounds(&open(&[("a.tmx", &tmx(&(tiles + &ground(1, &[gid]))))], &[]), "Ground")
    };
    assert_eq!(place("", "", 1), [0.0, -48.0, 32.0, 16.0]);
    assert_eq!(place("", r#"<tileoffset x="-8" y="2"/>"#, 1 | ACROSS), [-8.0, -46.0, 24.0, 18.0]);
    assert_eq!(place("", "", 1 | DIAGONAL), [0.0, -16.0, 64.0, 16.0]);
    assert_eq!(place(r#"tilerendersize="grid""#, "", 1), [0.0, 0.0, 16.0, 16.0]);
    assert_eq!(place(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#, "", 1), [4.0, 0.0, 12.0, 16.0]);
}

#[test]
fn cells_need_not_be_square() {
    let tiles = tileset(&shaped(r#"<object x="6" width="12" height="12"><ellipse/></object>"#));
    let map = tmx(&(tiles + &ground(2, &[0, 2, 1, 0])))
        .replace(r#"tilewidth="16" tileheight="16""#, r#"tilewidth="24" tileheight="12""#);
    let world = open(&[("a.tmx", &map)], &["Ground"]);
    assert_eq!(bounds(&world, "Ground").map(f32::round), [6.0, 0.0, 48.0, 24.0]);
    assert!((body(&world, "Ground").area() - 24.0 * 12.0 - 36.0 * std::f32::consts::PI).abs() < 0.1);
}

#[test]
fn a_shape_that_was_drawn_a_little_off_its_tile_leaves_no_step() {
    let tiles = tileset(&shaped(r#"<object x="0.125" y="-0.25" width="15.75" height="16.375"/>"#));
    let world = open(&[("a.tmx", &tmx(&(tiles + &ground(3, &[1, 2, 1]))))], &["Ground"]);
    assert_eq!(body(&world, "Ground").outline().point_count(), 4);
    assert_eq!(bounds(&world, "Ground"), [0.0, 0.0, 48.0, 16.0]);
}

#[test]
fn a_line_in_a_tile_is_a_surface_and_a_point_is_nothing() {
    let tiles =
        tileset(&shaped(r#"<object y="4"><polyline points="16,0 0,0"/></object><object x="3"><point/></object>"#));
    assert_eq!(bounds(&open(&[("a.tmx", &tmx(&(tiles + &ground(2, &[1, 1]))))], &[]), "Ground"), [0.0, 4.0, 32.0, 5.0]);
}

#[test]
fn a_layer_is_one_body_whose_tiles_keep_their_material_and_can_be_changed() {
    let tiles = tileset(
        r#"<tile id="0" class="ice"><properties><property name="friction" type="float" value="0"/></properties></tile>
           <tile id="1"><properties><property name="hurts" type="int" value="3"/></properties><objectgroup>
             <object name="spike" width="16" height="8"><properties><property name="sensor" value="true"/></properties></object>
             <object y="8" width="16" height="8"/>
           </objectgroup></tile>"#,
    );
    let layer = ground(4, &[1, 2, 3, 0])
        .replace("<data", r#"<properties><property name="friction" value="1"/></properties><data"#);
    let mut world = open(&[("a.tmx", &tmx(&(tiles + &layer)))], &["Ground"]);
    let [ice, spike, base, rock] =
        [[8.0, 8.0], [24.0, 4.0], [24.0, 12.0], [40.0, 8.0]].map(|at| shape_at(&world, at).unwrap());
    assert_eq!(
        [ice, base, rock].map(|shape| (shape.friction, shape.sensor)),
        [(0.0, false), (1.0, false), (1.0, false)]
    );
    assert_eq!((spike.sensor, spike.name.as_deref()), (true, Some("spike")));
    assert_eq!((&ice.data["class"], &spike.data["properties"]["hurts"]), (&json!("ice"), &json!(3)));

    let layer = body(&world, "Ground");
    let (id, ice) = (layer.id(), layer.data()["tiles"]["1"].as_str().unwrap().parse().unwrap());
    world.body_mut(id).unwrap().put_tile(3, 0, ice).unwrap();
    world.carve(Shape::circle(4.0).at([24.0, 8.0])).unwrap();
    assert_eq!((world.bodies().count(), sketch(&world, [0.0, 4.0], 16.0, [4, 1])), (1, "#.##".into()));
    assert_eq!(shape_at(&world, [56.0, 8.0]).unwrap().friction, 0.0);
}

#[test]
fn json_from_before_version_1_2_is_read() {
    let map = json!({
        "version": 1, "tilewidth": 16, "tileheight": 16, "properties": {"gravity": "0, 500"},
        "layers": [{"name": "Ground", "type": "tilelayer", "width": 3, "height": 1, "data": [1, 2, 3]}],
        "tilesets": [{
            "firstgid": 1, "tilewidth": 16, "tileheight": 16,
            "tileproperties": {"0": {"collides": "true"}, "2": {"friction": 0.25}},
            "tiles": {"2": {"objectgroup": {"objects": [{"x": 8, "y": 0, "width": 8, "height": 16, "properties": {}}]}}},
        }],
    });
    let world = open(&[("a.json", &map.to_string())], &[]);
    assert_eq!(sketch(&world, [0.0; 2], 8.0, [6, 1]), "##...#");
    assert_eq!((shape_at(&world, [44.0, 8.0]).unwrap().friction, world.gravity().y), (0.25, 500.0));
}

#[test]
fn tilesets_are_found_from_the_file_that_names_them() {
    let sets = r#"<tileset firstgid="5" source="..\sets\b.tsj"/><tileset firstgid="1" source="./a.tsx"/>"#;
    let a = tileset(&format!(r#"<tile id="1">{COLLIDES}</tile>"#));
    let b =
        json!({"tiles": [{"id": 0, "properties": [{"name": "collides", "type": "bool", "value": true}]}]}).to_string();
    let map = format!("\u{feff}{}", tmx(&(sets.to_owned() + &ground(4, &[1, 2, 5, 6]))));
    let world = open(&[("game/maps/a.tmx", &map), ("game/maps/a.tsx", &a), ("game/sets/b.tsj", &b)], &[]);
    assert_eq!(sketch(&world, [0.0; 2], 16.0, [4, 1]), ".##.");
}
