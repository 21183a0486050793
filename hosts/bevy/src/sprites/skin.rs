//! Meshes for what has been cut, with the picture staying in place on every piece.
//!
//! A cut only hands on a [`Skin`], which is cheap and is rolled back. Meshes follow once a frame, however many cuts and
//! resimulated steps that had.

use std::sync::Arc;

use bevy_asset::{Assets, RenderAssetUsages};
use bevy_camera::visibility::{RenderLayers, Visibility};
use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Mat2, Vec2};
use bevy_mesh::{Indices, Mesh, Mesh2d, PrimitiveTopology, VertexAttributeValues};
use bevy_sprite::{Anchor, Sprite};
#[cfg(feature = "sprite_render")]
use bevy_sprite_render::{AlphaMode2d, ColorMaterial, MeshMaterial2d};

use super::layout::Pictures;
use crate::PhysicsWorld;
use crate::cut::Reshaped;
use crate::links::collider_entity;
use crate::planar::{Planar, to_bevy};

/// How an entity that has been cut is drawn. Each cut gives it another.
#[derive(Component, Clone)]
pub(crate) struct Skin(Arc<Look>);

/// The skin that an entity's mesh was made for.
#[derive(Component)]
pub(super) struct Meshed(Arc<Look>);

/// How the first ancestor was drawn.
#[derive(Clone)]
struct Look {
    sprite: Option<Sprite>,
    mesh: Option<Mesh2d>,
    /// From the entity's frame to texture coordinates. Without it, a texture covers the box around the uncut body.
    to_texture: Option<Affine2>,
    #[cfg(feature = "sprite_render")]
    material: Option<MeshMaterial2d<ColorMaterial>>,
}

pub(super) fn inherit_skin(
    reshaped: On<Reshaped>,
    sources: Query<AnyOf<(&Skin, (&Sprite, &Anchor), &Mesh2d)>>,
    pictures: Pictures,
    meshes: Option<Res<Assets<Mesh>>>,
    #[cfg(feature = "sprite_render")] mut paints: Paints,
    mut commands: Commands,
) {
    let &Reshaped { source, entity } = reshaped.event();
    if source != entity {
        commands.entity(source).clone_components::<(Visibility, RenderLayers)>(entity);
    }
    let Ok((skin, sprite, mesh)) = sources.get(source) else { return };
    let of_sprite = |(sprite, anchor)| pictures.of(sprite, anchor).map(|(image, layout)| layout.to_texture(image));
    let of_mesh = || texture_map(meshes.as_ref()?.get(mesh?)?);
    let first = || Look {
        sprite: sprite.map(|(sprite, _)| sprite.clone()),
        mesh: mesh.cloned(),
        to_texture: sprite.map_or_else(of_mesh, of_sprite),
        #[cfg(feature = "sprite_render")]
        material: None,
    };
    let look = skin.map_or_else(first, |skin| Look::clone(&skin.0));
    #[cfg(feature = "sprite_render")]
    let look = Look { material: paints.of(source, &look), ..look };
    commands.entity(entity).insert(Skin(Arc::new(look)));
}

#[cfg(feature = "sprite_render")]
#[derive(bevy_ecs::system::SystemParam)]
pub(super) struct Paints<'w, 's> {
    used: Query<'w, 's, &'static MeshMaterial2d<ColorMaterial>>,
    assets: Option<ResMut<'w, Assets<ColorMaterial>>>,
}

#[cfg(feature = "sprite_render")]
impl Paints<'_, '_> {
    /// The material that an entity has or is about to have, or else one that looks as its sprite does.
    fn of(&mut self, source: Entity, look: &Look) -> Option<MeshMaterial2d<ColorMaterial>> {
        self.used.get(source).ok().or(look.material.as_ref()).cloned().or_else(|| {
            let Sprite { image, color, .. } = look.sprite.clone()?;
            let material = ColorMaterial { color, alpha_mode: AlphaMode2d::Blend, ..image.into() };
            Some(MeshMaterial2d(self.assets.as_mut()?.add(material)))
        })
    }
}

/// The map from positions to texture coordinates that a mesh's largest triangle has. In Bevy's 2D primitives, and in
/// pieces of them, all triangles have the same.
fn texture_map(mesh: &Mesh) -> Option<Affine2> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok()?.as_float3()?;
    let VertexAttributeValues::Float32x2(uvs) = mesh.try_attribute(Mesh::ATTRIBUTE_UV_0).ok()? else { return None };
    let indices: Vec<_> =
        mesh.indices().map_or_else(|| (0..positions.len()).collect(), |indices| indices.iter().collect());
    let from_unit = |[a, b, c]: [Vec2; 3]| Affine2::from_mat2_translation(Mat2::from_cols(b - a, c - a), a);
    let place = |corners: [usize; 3]| from_unit(corners.map(|index| Vec2::from_slice(&positions[index])));
    let area = |&corners: &[usize; 3]| place(corners).matrix2.determinant().abs();
    let largest = indices.as_chunks().0.iter().copied().max_by(|a, b| area(a).total_cmp(&area(b)))?;
    Some(from_unit(largest.map(|index| uvs[index].into())) * place(largest).inverse()).filter(Affine2::is_finite)
}

pub(super) fn remesh(
    skins: Query<(Entity, &Skin, Option<&Meshed>), Changed<Skin>>,
    drawn: Query<(), Or<(With<Skin>, With<Sprite>, With<Mesh2d>)>>,
    physics: Res<PhysicsWorld>,
    meshes: Option<ResMut<Assets<Mesh>>>,
    mut commands: Commands,
) {
    let Some(mut meshes) = meshes else { return };
    for (entity, Skin(look), meshed) in &skins {
        if meshed.is_some_and(|meshed| Arc::ptr_eq(&meshed.0, look)) {
            continue;
        }
        let mut target = commands.entity(entity);
        target.remove::<Sprite>().insert(Meshed(look.clone()));
        match mesh_of(entity, look, &physics, |collider| drawn.contains(collider)) {
            Some(mesh) => target.insert(Mesh2d(meshes.add(mesh))),
            None => target.remove::<Mesh2d>(),
        };
        #[cfg(feature = "sprite_render")]
        if let Some(material) = &look.material {
            target.insert_if_new(material.clone());
        }
    }
}

/// Triangles over an entity's own collider and, for a body, over each of its others that is not drawn by itself.
fn mesh_of(entity: Entity, look: &Look, physics: &PhysicsWorld, is_drawn: impl Fn(Entity) -> bool) -> Option<Mesh> {
    let owner = physics.body_of(entity).unwrap_or(entity);
    let (body, mut indices) = (physics.body(owner)?, Vec::new());
    let whole = body.mesh();
    for (shape, run) in body.shapes().iter().zip(whole.shapes) {
        let collider = collider_entity(shape);
        if !shape.sensor && (collider == entity || (entity == owner && !is_drawn(collider))) {
            indices.extend_from_slice(&whole.indices[run]);
        }
    }
    let placement = |collider| physics.links.colliders.get(&collider).map(|link| link.spec.placement);
    let scale = placement(collider_entity(body.shapes().first()?))?.scale;
    let local = placement(entity).map_or(Planar::IDENTITY, |placement| placement.local);
    let points = whole.vertices.iter().map(|&point| to_bevy(local.pose.to_local(point / scale) / local.scale));
    let uvs: Vec<_> = match look.to_texture {
        Some(map) => points.clone().map(|point| map.transform_point2(point)).collect(),
        None => whole.uvs.into_iter().map(to_bevy).collect(),
    };
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(points.map(|point| point.extend(0.0))))
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![[0.0, 0.0, 1.0]; uvs.len()])
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs);
    (!indices.is_empty()).then(|| mesh.with_inserted_indices(Indices::U32(indices)))
}

/// A rollback has undone an entity's first cut.
pub(super) fn restore_look(remove: On<Remove, Skin>, meshed: Query<&Meshed>, mut commands: Commands) {
    let Ok(Meshed(look)) = meshed.get(remove.entity) else { return };
    let mut target = commands.entity(remove.entity);
    target.try_remove::<(Meshed, Mesh2d)>();
    if let Some(mesh) = &look.mesh {
        target.try_insert(mesh.clone());
    }
    if let Some(sprite) = &look.sprite {
        target.try_insert(sprite.clone());
    }
}
