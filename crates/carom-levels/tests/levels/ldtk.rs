use carom::BodyType;
use serde_json::{Value, json};

use crate::*;

/// A level three cells wide and two high.
fn level(name: &str, [x, y]: [i32; 2]) -> Value {
    let layer = |name: &str, field: &str, content: Value| json!({"__identifier": name, "__cWid": 3, "__cHei": 2, "__gridSize": 8, field: content});
    let field = |name, value: Value| json!({"__identifier": name, "__value": value});
    let fields = [field("BodyType", json!("Dynamic")), field("Friction", json!(null)), field("loot", json!(["key"]))];
    let chest = json!({"__identifier": "Chest", "px": [12, 8], "__pivot": [0.5, 1], "width": 6, "height": 4, "fieldInstances": fields});
    let door = json!({"__identifier": "Door", "px": [0, 0], "__pivot": [0, 0], "width": 2, "height": 8});
    let layers = [
        layer("Things", "entityInstances", json!([chest, door])),
        layer("Walls", "intGridCsv", json!([0, 0, 2, 1, 3, 0])),
        layer("Paint", "gridTiles", json!([{"px": [8, 0]}])),
    ];
    json!({"identifier": name, "worldX": x, "worldY": y, "pxWid": 24, "pxHei": 16, "layerInstances": layers})
}

fn project(layout: &str, levels: &[Value]) -> Value {
    let values = [(1, "dirt", 1), (3, "stone", 1), (2, "ladder", 0)]
        .map(|(value, name, group)| json!({"value": value, "identifier": name, "groupUid": group}));
    let groups = json!([{"uid": 1, "identifier": "hard"}]);
    let layers = json!([
        {"identifier": "Things", "__type": "Entities"},
        {"identifier": "Walls", "__type": "IntGrid", "intGridValues": values, "intGridValuesGroups": groups},
        {"identifier": "Paint", "__type": "Tiles"},
    ]);
    let defs = json!({"layers": layers, "entities": [{"identifier": "Chest"}, {"identifier": "Door"}]});
    json!({"jsonVersion": "1.5.3", "defaultGridSize": 8, "worldLayout": layout, "defs": defs, "levels": levels})
}

fn world_of(project: &Value, layers: &[&str]) -> World {
    open(&[("a.ldtk", &project.to_string())], layers)
}

#[test]
fn values_are_chosen_by_name_number_or_group() {
    let project = project("Free", &[level("A", [0, 0])]);
    let seen = |layer| sketch(&world_of(&project, &[layer]), [0.0; 2], 8.0, [3, 2]);
    assert_eq!(seen("Walls"), "..#/##.");
    assert_eq!(seen("Walls=ladder, 3"), "..#/.#.");
    assert_eq!(seen("Walls=hard"), ".../##.");
    assert_eq!(seen("Paint"), ".#./...");
    assert_eq!(shape_at(&world_of(&project, &["Walls"]), [20.0, 4.0]).unwrap().name.as_deref(), Some("ladder"));
    assert_refused(&[("a.ldtk", &project.to_string())], &["Walls=lava"], &["`lava`", "`ladder`"]);
}

#[test]
fn every_layout_places_its_levels() {
    for (layout, wanted) in [
        ("Free", [-42.0, 64.0]),
        ("GridVania", [-42.0, 64.0]),
        ("LinearHorizontal", [22.0, 0.0]),
        ("LinearVertical", [-2.0, 16.0]),
    ] {
        let mut second = level("B", [-40, 64]);
        second["layerInstances"][1]["__pxTotalOffsetX"] = json!(-2);
        let world = world_of(&project(layout, &[level("A", [-1, -1]), second]), &["Walls"]);
        assert_eq!(bounds(&world, "B/Walls")[..2], wanted, "{layout}");
    }
}

#[test]
fn entities_with_a_body_type_need_no_choice() {
    let project = project("Free", &[level("A", [100, 0])]);
    let world = world_of(&project, &[]);
    let chest = body(&world, "Chest");
    assert_eq!((world.bodies().count(), chest.body_type()), (1, BodyType::Dynamic));
    assert_eq!(
        (bounds(&world, "Chest"), &chest.data()["properties"]["loot"]),
        ([109.0, 4.0, 115.0, 8.0], &json!(["key"]))
    );
    let doors = world_of(&project, &["Things=Door"]);
    assert_eq!((doors.bodies().count(), bounds(&doors, "Door")), (1, [100.0, 0.0, 102.0, 8.0]));
}

#[test]
fn levels_may_be_in_worlds_and_in_files_of_their_own() {
    let world = |world: &str, name: &str| {
        let mut entry = level(name, [8, 0]);
        (entry["layerInstances"], entry["externalRelPath"]) = (Value::Null, json!(format!("a/{name}.ldtkl")));
        json!({"identifier": world, "worldLayout": "Free", "levels": [entry]})
    };
    let mut project = project("", &[]);
    (project["worldLayout"], project["worlds"]) = (Value::Null, json!([world("Day", "A"), world("Night", "B")]));
    let (project, file) = (project.to_string(), level("A", [8, 0]).to_string());
    let files = [("maps/a.ldtk", &*project), ("maps/a/A.ldtkl", &*file)];
    let scene = convert(&files, &solid(&["Walls"]).level("Day")).unwrap();
    assert_eq!(bounds(&World::from_scene(&scene).unwrap(), "A/Walls"), [8.0, 0.0, 32.0, 16.0]);
    assert_refused(&files[1..], &["Walls"], &["the project's .ldtk file"]);
    assert_refused(&files, &["Walls"], &["maps/a/B.ldtkl"]);
    assert!(convert(&files, &solid(&["Walls"]).level("Dusk")).unwrap_err().to_string().contains("`Night`"));
}
