//! Pictures of fruit, and drawing a body with its own.

use std::f32::consts::TAU;

use carom::BodyRef;
use macroquad::prelude::*;

/// The width of a picture, in pixels: twice that of the largest fruit, for dense screens.
const WIDTH: u16 = 256;

/// The colours of rind, pith and flesh, and the number of segments: a melon, an orange and a lime.
const KINDS: [(u32, u32, u32, f32); 3] =
    [(0x2f9e55, 0xe4f7c8, 0xf2505d, 0.0), (0xf58a1f, 0xfff1d6, 0xffb03b, 10.0), (0x4c9a2a, 0xf1fadc, 0xb4dc5a, 8.0)];

/// A cross-section of each kind of fruit. The body's own outline makes it round.
pub fn textures() -> [Texture2D; 3] {
    KINDS.map(|(rind, pith, flesh, segments)| {
        let mut image = Image::gen_image_color(WIDTH, WIDTH, BLANK);
        for (x, y) in (0..u32::from(WIDTH)).flat_map(|x| (0..u32::from(WIDTH)).map(move |y| (x, y))) {
            let point = uvec2(x, y).as_vec2() / f32::from(WIDTH / 2) - 1.0;
            let is_skin = segments > 0.0 && (point.to_angle() / TAU * segments).rem_euclid(1.0) < 0.08;
            let color = match point.length() {
                0.9.. => rind,
                0.8.. => pith,
                _ if is_skin => pith,
                _ => flesh,
            };
            image.set_pixel(x, y, Color::from_hex(color));
        }
        Texture2D::from_image(&image)
    })
}

/// Draws a body `alpha` of the way through the last step. The picture stays in place on the pieces of a cut.
pub fn draw_body(body: BodyRef, alpha: f32, texture: &Texture2D) {
    let (mesh, pose) = (body.mesh(), body.pose_between(alpha));
    let corners = mesh.vertices.iter().map(|&corner| pose * corner).zip(&mesh.uvs);
    draw_mesh(&Mesh {
        vertices: corners.map(|(at, uv)| Vertex::new(at.x, at.y, 0.0, uv.x, uv.y, WHITE)).collect(),
        indices: mesh.indices.iter().map(|&index| index as u16).collect(),
        texture: Some(texture.clone()),
    });
}
