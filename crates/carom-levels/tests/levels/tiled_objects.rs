use carom::{BodyType, Geometry};
use serde_json::json;

use crate::*;

fn objects(objects: &str) -> String {
    format!(r#"<objectgroup name="Things">{objects}</objectgroup>"#)
}

#[test]
fn each_kind_of_object_becomes_the_shape_that_it_is() {
    let map = tmx(&objects(
        r#"<object name="rect" x="10" y="20" width="30" height="4" rotation="90"/>
           <object name="circle" width="8" height="8"><ellipse/></object>
           <object name="ellipse" width="200" height="20"><ellipse/></object>
           <object name="capsule" width="10" height="40"><capsule/></object>
           <object name="polygon" x="5"><polygon points="0,0 10,0 10,10 5,2 0,10"/></object>
           <object name="line" y="5"><polyline points="0,0 10,-3 20,0"/></object>
           <object name="loop"><polyline points="0,0 10,0 0,10 0,0"/></object>
           <object name="flat" width="12"/>
           <object name="spawn" x="7" y="9"><point/></object>"#,
    ));
    let world = open(&[("a.tmx", &map)], &["Things"]);
    let geometry = |name| &body(&world, name).shapes()[0].geometry;
    assert_eq!(bounds(&world, "rect"), [6.0, 20.0, 10.0, 50.0]);
    assert_eq!(*geometry("circle"), Geometry::Circle { radius: 4.0 });
    assert!((body(&world, "ellipse").area() / 1000.0 - std::f32::consts::PI).abs() < 1e-3);
    assert!(matches!(geometry("capsule"), Geometry::Capsule { radius: 5.0, .. }));
    assert_eq!(bounds(&world, "capsule"), [0.0, 0.0, 10.0, 40.0]);
    assert_eq!((bounds(&world, "polygon"), body(&world, "polygon").area()), ([5.0, 0.0, 15.0, 10.0], 60.0));
    assert_eq!(bounds(&world, "line"), [0.0, 2.0, 20.0, 5.0]);
    assert!(matches!(geometry("loop"), Geometry::Chain { closed: true, points } if points.len() == 3));
    assert_eq!(bounds(&world, "flat"), [0.0, 0.0, 12.0, 0.0]);
    assert_eq!((body(&world, "spawn").shapes().len(), body(&world, "spawn").at().into()), (0, [7.0, 9.0]));
}

#[test]
fn a_tile_object_follows_its_alignment_scale_and_flips() {
    let place = |alignment: &str, gid: u32, rest: &str| {
        let tiles = format!(
            r#"<tileset firstgid="1" tilewidth="99" tileheight="99" objectalignment="{alignment}">
                 <tile id="0"><image width="10" height="20"/></tile>
                 <tile id="1"><image width="10" height="20"/><objectgroup>
                   <object width="4" height="4"><ellipse/></object></objectgroup></tile>
               </tileset>"#
        );
        let map = tmx(&(tiles + &objects(&format!(r#"<object name="it" gid="{gid}" x="100" y="100" {rest}/>"#))));
        bounds(&open(&[("a.tmx", &map)], &["Things"]), "it").map(f32::round)
    };
    assert_eq!(place("unspecified", 1, ""), [100.0, 80.0, 110.0, 100.0]);
    assert_eq!(place("center", 1, r#"width="40" height="10""#), [80.0, 95.0, 120.0, 105.0]);
    assert_eq!(place("topright", 1, r#"rotation="90""#), [80.0, 90.0, 100.0, 100.0]);
    assert_eq!(place("topleft", 2, r#"width="20" height="40""#), [100.0, 100.0, 108.0, 108.0]);
    assert_eq!(place("topleft", 2 | ACROSS | DOWN, r#"width="30" height="20""#), [118.0, 116.0, 130.0, 120.0]);
}

#[test]
fn an_instance_takes_from_its_template_what_it_does_not_set() {
    let map = tmx(&format!(
        r#"<tileset firstgid="50" source="sets/a.tsx"/>{}"#,
        objects(
            r#"<object id="1" template="made/crate.tx" y="50"/>
               <object id="2" template="made/crate.tx" x="40" y="50" width="8">
                 <properties><property name="density" type="float" value="5"/></properties></object>
               <object id="3" template="made/ball.tj" name="mine" x="80"/>"#
        )
    ));
    let tiles = tileset(
        r#"<tile id="2" type="wood"><properties><property name="bodyType" value="dynamic"/></properties></tile>"#,
    );
    let of_crate = r#"<template><tileset firstgid="1" source="../sets/a.tsx"/><object name="crate" gid="3" width="20" height="30">
        <properties><property name="density" type="float" value="2"/></properties></object></template>"#;
    let properties = json!([{"name": "bodyType", "value": "Kinematic"}]);
    let ball = json!({"object": {"name": "ball", "ellipse": true, "width": 6, "height": 6, "properties": properties}});
    let ball = ball.to_string();
    let world =
        open(&[("a.tmx", &map), ("sets/a.tsx", &tiles), ("made/crate.tx", of_crate), ("made/ball.tj", &ball)], &[]);
    assert_eq!(
        [bounds(&world, "crate"), bounds(&world, "crate 2")],
        [[0.0, 20.0, 20.0, 50.0], [40.0, 20.0, 48.0, 50.0]]
    );
    assert_eq!(["crate", "crate 2"].map(|name| body(&world, name).shapes()[0].density), [2.0, 5.0]);
    assert_eq!(
        (body(&world, "crate").body_type(), &body(&world, "crate").data()["class"]),
        (BodyType::Dynamic, &json!("wood"))
    );
    assert_eq!(
        (body(&world, "mine").body_type(), bounds(&world, "mine")),
        (BodyType::Kinematic, [80.0, 0.0, 86.0, 6.0])
    );
}

#[test]
fn properties_set_fields_and_are_all_in_the_data() {
    let map = tmx(&objects(
        r#"<object id="4" name="lift" class="mover" width="8" height="8"><properties>
             <property name="bodyType" value="kinematic"/>
             <property name="one_way" type="bool" value="true"/>
             <property name="Restitution" value=".5"/>
             <property name="group" value="guards"/>
             <property name="note">two
lines</property>
             <property name="velocity" type="class"><properties><property name="y" type="float" value="-3"/></properties></property>
             <property name="stops" type="list"><item type="int" value="1"/><item value="top"/></property>
           </properties></object>
           <object name="scenery" width="8" height="8"/>"#,
    ));
    let world = open(&[("a.tmx", &map)], &[]);
    let (lift, shape) = (body(&world, "lift"), &body(&world, "lift").shapes()[0]);
    assert_eq!((world.bodies().count(), lift.velocity().y, shape.one_way, shape.restitution), (1, -3.0, true, 0.5));
    let properties = json!({
        "bodyType": "kinematic", "one_way": true, "Restitution": ".5", "group": "guards", "note": "two\nlines",
        "velocity": {"y": -3}, "stops": [1, "top"],
    });
    assert_eq!(*lift.data(), json!({"id": 4, "class": "mover", "layer": "Things", "properties": properties}));
    assert!(open(&[("a.tmx", &map)], &["Things=scenery"]).find("lift").is_none());
}
