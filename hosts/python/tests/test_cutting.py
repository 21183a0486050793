import numpy as np
import pygame
import pytest
from conftest import SCENES
from PIL import Image
from pytest import approx

import carom


def test_slice_carve_fill_fracture_and_explode(world):
    pane = world.add(carom.rect(4, 4), at=(0, 2), name="pane")
    (cut,) = world.slice(np.array([[-5, 1], [5, 1]]), body="pane", push=1)
    assert [piece.area for piece in cut.pieces] == approx([12, 4])
    assert (cut.body, cut.pieces[1].origin, len(cut.crossings)) == (pane, "pane", 1)
    (crater,) = world.carve(carom.rect(2, 2, at=(10, 0)))
    assert crater.removed_area == approx(2)
    assert world.fill("floor", carom.rect(2, 2, at=(10, 0))).removed_area == approx(-4, abs=0.01)
    pieces = world.fracture(pane, 10, seed=3, at=(0, 3)).pieces
    assert sum(piece.area for piece in pieces) == approx(12, abs=0.01)
    assert set(pieces) & set(world.explode((0, 5), 4, 10))
    world.step()
    assert len(world.events.cuts) == 4


def test_a_blade_cuts_as_it_leaves(world, ball):
    blade = world.blade(push=1)
    assert blade.move_to((-2, 3)) == blade.move_to((0, 3)) == []
    assert len(blade.move_to((2, 3))[0].pieces) == 2
    assert blade.lift() == []


def test_outlines_and_meshes(world):
    frame = world.add(carom.polygon([(0, 0), (4, 0), (4, 4), (0, 4)], holes=[[(1, 1), (2, 1), (2, 2), (1, 2)]]))
    assert [ring.shape for ring in frame.outline()] == [(4, 2), (4, 2)]
    mesh = frame.mesh()
    areas = [carom.Vec2(*(b - a)).cross(c - a) / 2 for a, b, c in mesh.vertices[mesh.triangles]]
    assert (sum(areas), mesh.uvs.shape) == (approx(15), mesh.vertices.shape)


def an_l():
    pixels = np.zeros((20, 30, 4), np.uint8)
    pixels[:, :10] = pixels[10:] = (200, 40, 40, 255)
    return pixels


def as_file(pixels, folder):
    Image.fromarray(pixels).save(folder / "l.png")
    return folder / "l.png"


@pytest.mark.parametrize(
    "convert",
    [
        lambda pixels, _: pixels,
        lambda pixels, _: np.asfortranarray(pixels),
        lambda pixels, _: pixels[..., 3],
        lambda pixels, _: pixels[..., 3] > 0,
        lambda pixels, _: Image.fromarray(pixels),
        lambda pixels, _: Image.fromarray(pixels).convert("LA"),
        lambda pixels, _: Image.fromarray(pixels).quantize(),
        lambda pixels, _: pygame.image.frombytes(pixels.tobytes(), (30, 20), "RGBA"),
        as_file,
    ],
)
def test_every_kind_of_image_gives_the_same_sprite(convert, tmp_path):
    body = carom.World().add(carom.sprite(convert(an_l(), tmp_path), pixel_size=0.1))
    mask, corner = body.shapes[0].mask()
    assert (mask.tolist(), corner) == ((an_l()[..., 3] > 0).tolist(), (0, 0))
    assert (body.pixel_at((-1, 0.5)).solid, body.pixel_at((1, 0.5)).solid) == (True, False)
    assert body.area == approx(4, rel=0.03)


def test_sprites_meet_by_the_pixel_and_are_cut():
    world, shape = carom.World(), carom.sprite(an_l())
    a, b = world.add(shape), world.add(shape, at=(11, 11))
    assert not a.pixels_overlap(b)
    assert a.pixels_overlap_circle((-10, 0), 1)
    assert a.cast_ray_at_pixels((10, 20), (0, -1)).t == approx(20)
    (cut,) = world.carve(carom.rect(4, 4, at=(-10, 0)), body=a)
    assert cut.pixels[0].rect == (3, 8, 4, 4)
    assert carom.World().add(**b.describe()).shapes[0].image == shape["image"]


def test_a_world_lets_go_of_textures_that_nothing_uses():
    world = carom.World()
    kept = world.add(carom.sprite(an_l()))
    for width in range(1, 100):
        world.add(carom.sprite(np.ones((2, width), bool))).remove()
    assert len(world.images) <= 33
    assert kept.shapes[0].image.name in world.images


def test_a_tile_map_with_a_legend():
    legend = {"_": [carom.rect(1, 1, friction=0, one_way=True)]}
    level = carom.World().add(carom.tiles(["..#", "#_#"], cell_size=2, legend=legend), type="fixed")
    level.set_tile(0, 0, "_")
    level.set_tile(2, 0, ".")
    assert [level.tile(x, 0) for x in range(3)] == ["_", None, None]
    assert [shape.one_way for shape in level.shapes] == [False, True]


def test_a_level_opens_with_options():
    scene = carom.load_level(SCENES / "levels/keep.ldtk", solid="Walls", pixels_per_meter=8)
    world = carom.World.from_scene(scene)
    assert (world.settings["pixels_per_meter"], world.settings["y_axis"]) == (8, "down")
    assert {body.name.split("/")[1] for body in world.bodies} == {"Walls"}
    with pytest.raises(carom.InvalidError, match="Walls"):
        carom.load_level(SCENES / "levels/keep.ldtk", solid=["Wals"])
